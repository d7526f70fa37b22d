// A primitive with random data of its own, and the right answer.
#pragma once

#include <algorithm>
#include <random>
#include <string>

#include <surge/device_vector.h>

#include "primitives.h"

namespace primitives {

struct problem {
  index_t rows;
  index_t columns;
  int axis;
  std::uint64_t distinct = 5000;  // values
};

class trial {
 public:
  // The data live on the stream of `home`.
  trial(const primitive& call, problem posed, unsigned seed = 1, surge::device_policy home = {})
      : call_(call),
        posed_(posed),
        home_(surge::device.on(home.stream)),
        in_(home),
        values_(home),
        places_(home) {
    reload(seed);
  }

  // New input, and outputs that hold no answer.
  void reload(unsigned seed) {
    std::mt19937_64 engine(seed);
    input_.resize(static_cast<std::size_t>(posed_.rows * posed_.columns));
    for (element& x : input_) x = static_cast<element>(engine() % posed_.distinct);
    if (call_.is.on_halves) {
      const auto middle = input_.begin() + std::ssize(input_) / 2;
      std::sort(input_.begin(), middle);
      std::sort(middle, input_.end());
    }
    in_ = input_;
    expected_.clear();
    wipe();
  }

  void wipe() {
    values_.clear();
    values_.resize(input_.size() + spare);
    places_.clear();
    places_.resize(input_.size() + spare);
  }

  void run(surge::device_policy policy) {
    call_.run({policy,
               {in_.data(), {posed_.rows, posed_.columns}},
               posed_.axis,
               values_.data().get(),
               places_.data().get()});
  }

  // What is wrong with the outputs, or nothing. Work on other streams must have been waited for.
  std::string fault() {
    const index_t size = std::ssize(input_);
    const bool by_columns = call_.is.along_axis && posed_.axis == 0;
    const index_t lines = !call_.is.along_axis ? 1 : by_columns ? posed_.columns : posed_.rows;
    const auto place = [&](index_t number, index_t i, index_t length) {
      return static_cast<std::size_t>(by_columns ? i * lines + number : number * length + i);
    };
    for (index_t number = std::ssize(expected_); number < lines; ++number) {
      line x;
      for (index_t i = 0; i < size / lines; ++i) x.push_back(input_[place(number, i, size / lines)]);
      expected_.push_back(call_.expect(std::move(x)));
    }
    const auto compare = [&]<class T>(const surge::device_vector<T>& output, std::vector<T> outcome::* part) {
      std::vector<T> actual((expected_[0].*part).size() * expected_.size());
      surge::copy_n(home_, output.begin(), actual.size(), actual.begin());
      for (index_t number = 0; number < lines; ++number) {
        const std::vector<T>& wanted = expected_[number].*part;
        for (index_t i = 0; i < std::ssize(wanted); ++i) {
          if (const T got = actual[place(number, i, std::ssize(wanted))]; got != wanted[i]) {
            return describe() + ": element " + std::to_string(i) + " of line " + std::to_string(number) +
                   " is " + std::to_string(got) + ", expected " + std::to_string(wanted[i]);
          }
        }
      }
      return std::string();
    };
    return compare(values_, &outcome::values) + compare(places_, &outcome::places);
  }

  std::string describe() const {
    return call_.name + (" of " + std::to_string(posed_.rows)) + " x " + std::to_string(posed_.columns) +
           ", axis " + std::to_string(posed_.axis);
  }

 private:
  const primitive& call_;
  problem posed_;
  surge::device_policy home_;
  line input_;
  std::vector<outcome> expected_;
  surge::device_vector<element> in_;
  surge::device_vector<element> values_;
  surge::device_vector<index_t> places_;
};

}  // namespace primitives
