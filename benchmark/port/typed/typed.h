// What the calls on other element types share.
#pragma once

#include "../cases.h"

namespace port {
namespace {

struct by_key {
  __host__ __device__ bool operator()(const element& a, const element& b) const {
    return key_of(a) < key_of(b);
  }
};

// Complex numbers have no order, and sums of halves would round differently in the two libraries.
using order = std::conditional_t<std::is_same_v<element, c128>, by_key, lib::less<element>>;
using add = std::conditional_t<std::is_same_v<element, f16>, lib::maximum<element>, lib::plus<element>>;

const element zero(0);

}  // namespace
}  // namespace port
