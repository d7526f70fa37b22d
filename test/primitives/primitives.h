// One call for each of surge's kernels, behind a common interface and beside plain loops that give the same
// answer. Tests of what surrounds the kernels, the checks of AMD's assembly and the tuner all use this list.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <surge/execution_policy.h>
#include <surge/view.h>

#ifndef PRIMITIVES_ELEMENT
#define PRIMITIVES_ELEMENT std::uint32_t
#endif

namespace primitives {

using element = PRIMITIVES_ELEMENT;
using surge::index_t;
using line = std::vector<element>;

// Both outputs have room for this many more elements than the input has.
inline constexpr index_t spare = 8;

struct operands {
  surge::device_policy policy;
  surge::view<const element, 2> in;
  int axis;
  element* values;
  index_t* places;

  const element* begin() const { return in.data(); }
  const element* middle() const { return begin() + in.size() / 2; }
  const element* end() const { return begin() + in.size(); }

  template <class T>
  surge::view<T, 1> flat(T* elements) const {
    return {elements, {in.size()}};
  }

  // An output as lines of `length`, or as one element for each line.
  template <class T>
  surge::view<T, 2> lines(T* out, index_t length) const {
    return {out, {axis == 0 ? length : in.extent(0), axis == 1 ? length : in.extent(1)}};
  }
  template <class T>
  surge::view<T, 2> lines(T* out) const {
    return {out, in.shape()};
  }
  template <class T>
  surge::view<T, 1> one_each(T* out) const {
    return {out, {in.extent(1 - axis)}};
  }
};

// The start of each output, for one line.
struct outcome {
  line values = {};
  std::vector<index_t> places = {};
};

struct traits {
  bool along_axis = false;  // otherwise all elements are one line
  bool returns = false;     // it hands something to the host, so no graph can capture it
  bool on_halves = false;   // it needs each half of the input to be sorted
};

struct primitive {
  const char* name;
  traits is;
  void (*run)(const operands&);
  outcome (*expect)(line);
};

std::span<const primitive> all();

inline const primitive& named(std::string_view name) {
  for (const primitive& each : all()) {
    if (each.name == name) return each;
  }
  throw std::invalid_argument("there is no primitive " + std::string(name));
}

}  // namespace primitives
