// Each file of cases is compiled twice, with LIBRARY as thrust and as surge.
#pragma once

#include <cstdint>
#include <type_traits>

#include "registry.h"

#define PORT_PASTE_(a, b) a##b
#define PORT_PASTE(a, b) PORT_PASTE_(a, b)
#define PORT_QUOTE_(a) #a
#define PORT_QUOTE(a) PORT_QUOTE_(a)

// clang-format off
#define HEADER(name) <LIBRARY/name>

#include HEADER(device_ptr.h)
#include HEADER(execution_policy.h)
#include HEADER(functional.h)
#include HEADER(iterator/constant_iterator.h)
#include HEADER(iterator/counting_iterator.h)
#include HEADER(iterator/permutation_iterator.h)
#include HEADER(iterator/transform_iterator.h)
#include HEADER(iterator/transform_output_iterator.h)
#include HEADER(iterator/zip_iterator.h)
#include HEADER(transform.h)
// clang-format on

#ifdef ELEMENT
#include "typed/elements.h"
#else
#define ELEMENT int
#endif

namespace port {
namespace {

namespace lib = LIBRARY;
#ifdef __CUDACC__
namespace gpu = lib::cuda;
#else
namespace gpu = lib::hip;
#endif

using element = ELEMENT;

// The number from which an element was made.
template <class T>
__host__ __device__ int key_of(const T& x) {
  if constexpr (requires { x.real(); }) {
    return static_cast<int>(x.real());
  } else {
    return static_cast<int>(x);
  }
}

struct from_key {
  __host__ __device__ element operator()(int key) const { return static_cast<element>(key); }
};

void convert(const int* from, void* to, std::ptrdiff_t n) {
  lib::transform(lib::device, from, from + n, static_cast<element*>(to), from_key{});
}

struct is_odd {
  __host__ __device__ bool operator()(int x) const { return (x & 1) != 0; }
};

// Keeps a search going to the end.
struct is_negative {
  __host__ __device__ bool operator()(int x) const { return x < 0; }
};

struct thrice {
  __host__ __device__ int operator()(int x) const { return 3 * x; }
};

struct product {
  __host__ __device__ int operator()(lib::tuple<int, int> t) const { return lib::get<0>(t) * lib::get<1>(t); }
};

template <class... Iterators>
auto zip(Iterators... its) {
  return lib::make_zip_iterator(lib::make_tuple(its...));
}

template <class T>
result summary(const T& returned) {
  if constexpr (std::is_arithmetic_v<T>) {
    return {static_cast<double>(returned), 0};
  } else if constexpr (requires { returned.real(); }) {
    return {returned.real(), returned.imag()};
  } else if constexpr (std::is_same_v<T, element>) {
    return summary(key_of(returned));
  } else if constexpr (requires { returned.first; }) {
    return {summary(returned.first)[0], summary(returned.second)[0]};
  } else if constexpr (requires { returned.get_iterator_tuple(); }) {
    return summary(lib::get<0>(returned.get_iterator_tuple()));
  } else if constexpr (requires { returned.get(); }) {
    return summary(reinterpret_cast<std::uintptr_t>(returned.get()));
  } else {
    return summary(returned.base());
  }
}

// Thrust is timed with and without a pool. surge has its own.
void as_called_by_thrust(auto& /*policy*/) {}
void as_called_by_surge(auto& policy) { policy = {}; }

template <class Call>
result run(const raw_arrays& raw) {
  const auto typed = [](void* memory) { return lib::device_ptr<element>(static_cast<element*>(memory)); };
  using ints = lib::device_ptr<int>;
  using floats = lib::device_ptr<float>;
  const arrays<lib::device_ptr<element>, ints, floats> d{
      raw.n,         typed(raw.a),  typed(raw.b),   typed(raw.wide), typed(raw.keys),   typed(raw.halves),
      ints(raw.map), floats(raw.x), typed(raw.out), typed(raw.out2), ints(raw.indices), raw.view};
  scratch memory;
  auto policy = gpu::par(memory);
  PORT_PASTE(as_called_by_, LIBRARY)(policy);
  if constexpr (std::is_void_v<decltype(Call{}(policy, d))>) {
    Call{}(policy, d);
    return {};
  } else {
    return summary(Call{}(policy, d));
  }
}

constexpr traffic keeping(double each, double each_kept) { return {each, each_kept}; }

template <class Call>
bool enter(Call /*call*/, const std::string& name, traffic bytes, start from, defined compared) {
  constexpr int distinct = sizeof(element) == 1 ? 256 : sizeof(element) == 2 ? 2048 : INT32_MAX;
  entry& each = entries()[std::is_same_v<element, int> ? name : name + "/" PORT_QUOTE(ELEMENT)];
  if (!LIBRARY_IS_SURGE) each.element = {PORT_QUOTE(ELEMENT), sizeof(element), distinct, convert};
  each.bytes = bytes;
  each.from = from;
  each.compared = compared;
  each.PORT_PASTE(by_, LIBRARY) = run<Call>;
  return true;
}

}  // namespace
}  // namespace port

// Enters lib::algorithm(policy, arguments...) as `algorithm` and a variant. The arguments may name the arrays
// in `d`, and n.
#define CASE_FROM(from, compared, algorithm, variant, bytes, ...) \
  const bool PORT_PASTE(entered_, __LINE__) = enter(              \
      [](auto policy, const auto& d) {                            \
        const std::ptrdiff_t n = d.n;                             \
        return lib::algorithm(policy, __VA_ARGS__);               \
      },                                                          \
      #algorithm variant, {bytes}, start::from, defined::compared)
#define HALVES d.halves, d.halves + n / 2, d.halves + n / 2, d.halves + n
#define CASE(...) CASE_FROM(unread, all, __VA_ARGS__)
