// The offsets of segments, as marks among the elements. Mark i ends segment i - 1 and starts segment i.
#pragma once

#include <surge/backend/arithmetic.h>
#include <surge/kernel/fault.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// The offsets may hold anything.
template <class Offset>
struct marks {
  const Offset* offsets;
  index_t count;
  index_t elements;
  fault_report fault;

  SURGE_HOST_DEVICE index_t operator[](index_t i) const { return static_cast<index_t>(offsets[i]); }

  SURGE_HOST_DEVICE bool are_sound(index_t first, index_t last) const {
    return 0 <= first && first <= last && last <= elements;
  }
  SURGE_HOST_DEVICE bool is_sound(index_t i) const {
    return are_sound((*this)[backend::most<index_t>(i - 1, 0)], (*this)[i]);
  }
};

}  // namespace kernel
SURGE_NAMESPACE_END
