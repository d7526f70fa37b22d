// Scan, sequential. Unless the arithmetic is exact, each result is the total before a short run plus a
// running total inside it, and those totals are built as a tree, so that rounding error grows with the
// logarithm of the length.
#pragma once

#include <surge/host/map.h>

SURGE_NAMESPACE_BEGIN
namespace sequential {

// Scans the next `count` elements, at least one, writing finish(running total); `before` is what an exclusive
// scan writes first. Gives their total.
template <class T, class In, class Out, class Op, class Finish>
T scan_run(In& in, Out& out, index_t count, Op& op, const T* before, Finish finish) {
  In from = in;
  Out to = out;
  const auto write = [&](const T& result) {
    assign(*to, result);
    ++to;
  };
  T total = convert<T>(*from);
  ++from;
  if (before == nullptr) {
    for (write(finish(total)); --count > 0; ++from)
      write(finish(total = convert<T>(op(total, convert<T>(*from)))));
  } else {
    for (write(*before); --count > 0; ++from)
      write(finish(std::exchange(total, convert<T>(op(total, convert<T>(*from))))));
  }
  in = from;
  out = to;
  return total;
}

template <class T, class In, class Out, class Op>
T scan_next(In& in, Out& out, index_t count, Op& op, const T* prefix,
            bool exclusive) {  // NOLINT(misc-no-recursion)
  const auto as_it_is = [](const T& total) { return total; };
  const auto after_prefix = [&op, prefix](const T& total) { return convert<T>(op(*prefix, total)); };
  if (count > 64 && !std::is_integral_v<T>) {
    const T left = sequential::scan_next(in, out, count / 2, op, prefix, exclusive);
    const T middle = prefix == nullptr ? left : after_prefix(left);
    return convert<T>(op(left, sequential::scan_next(in, out, count - count / 2, op, &middle, exclusive)));
  }
  if (prefix == nullptr) return sequential::scan_run<T>(in, out, count, op, nullptr, as_it_is);
  return sequential::scan_run<T>(in, out, count, op, exclusive ? prefix : nullptr, after_prefix);
}

}  // namespace sequential
SURGE_NAMESPACE_END
