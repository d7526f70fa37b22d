// Reduction and scan for one thread, which may be a kernel's: they neither recurse nor allocate. Elements are
// taken in runs of about the root of their number, so that rounding error grows with that root.
#pragma once

#include <surge/core/assign.h>

SURGE_NAMESPACE_BEGIN
namespace sequential {

using detail::assign, detail::convert;

SURGE_HOST_DEVICE inline index_t run_length_for(index_t count) {
  index_t length = 64;
  while (length * length < count) length *= 2;
  return length;
}

// Reduces the next `count` elements, at least one, and moves `in` past them.
SURGE_EITHER_SIDE
template <class T, class In, class Op>
SURGE_HOST_DEVICE T reduce_run_in_thread(In& in, index_t count, Op& op) {
  T sum = convert<T>(*in);
  for (++in; --count > 0; ++in) sum = convert<T>(op(sum, convert<T>(*in)));
  return sum;
}

SURGE_EITHER_SIDE
template <class T, class In, class Op>
SURGE_HOST_DEVICE T reduce_in_thread(In& in, index_t count, Op& op) {
  const index_t length = run_length_for(count);
  T sum = sequential::reduce_run_in_thread<T>(in, (count - 1) % length + 1, op);
  for (index_t runs = (count - 1) / length; runs > 0; --runs)
    sum = convert<T>(op(sum, sequential::reduce_run_in_thread<T>(in, length, op)));
  return sum;
}

// Scans the next `count` elements, at least one, and moves both sequences past them. `init` may be null
// unless the scan is exclusive.
SURGE_EITHER_SIDE
template <class T, class In, class Out, class Op>
SURGE_HOST_DEVICE void scan_in_thread(In& in, Out& out, index_t count, Op& op, const T* init,
                                      bool exclusive) {
  const index_t length = run_length_for(count);
  T run = convert<T>(*in);
  T before_run = init != nullptr ? *init : run;
  T total = before_run;
  for (index_t i = 0; i < count; ++i, ++in, ++out) {
    if ((i & (length - 1)) == 0) before_run = total;
    if (i > 0) run = (i & (length - 1)) == 0 ? convert<T>(*in) : convert<T>(op(run, convert<T>(*in)));
    if (exclusive) assign(*out, total);
    total = init == nullptr && i < length ? run : convert<T>(op(before_run, run));
    if (!exclusive) assign(*out, total);
  }
}

}  // namespace sequential
SURGE_NAMESPACE_END
