// Reduction, sequential. It halves long ranges, so that rounding error grows with the logarithm of the
// length.
#pragma once

#include <surge/core/operators.h>
#include <surge/host/map.h>

SURGE_NAMESPACE_BEGIN
namespace sequential {

// Reduces the next `count` elements, at least one, and moves `in` past them.
template <class T, class In, class Op>
T reduce_next(In& position, index_t count, Op& op) {  // NOLINT(misc-no-recursion)
  constexpr int lanes = 8;
  if (count > 32 * lanes) {
    const index_t left_count = count / (2 * lanes) * lanes;
    const T left = reduce_next<T>(position, left_count, op);
    return convert<T>(op(left, reduce_next<T>(position, count - left_count, op)));
  }
  In in = position;
  const auto next = [&] {
    T element = convert<T>(*in);
    ++in;
    return element;
  };
  T sum = next();
  --count;
  if constexpr (detail::commutes<Op, T>) {
    // Independent sums, which the compiler can keep in vector registers.
    if (count >= lanes - 1) {
      T sums[lanes] = {sum, next(), next(), next(), next(), next(), next(), next()};
      for (count -= lanes - 1; count >= lanes; count -= lanes) {
        for (T& lane : sums) lane = convert<T>(op(lane, next()));
      }
      sum = sums[0];
      for (int lane = 1; lane < lanes; ++lane) sum = convert<T>(op(sum, sums[lane]));
    }
  }
  for (; count > 0; --count) sum = convert<T>(op(sum, next()));
  position = in;
  return sum;
}

// finish(op, the reduction of in[0, count) in type T), or finish() if there are no elements.
template <class T, class In, class Op, class Finish>
auto reduce(In in, index_t count, Op op, Finish finish) {
  return count == 0 ? finish() : finish(op, reduce_next<T>(in, count, op));
}

}  // namespace sequential
SURGE_NAMESPACE_END
