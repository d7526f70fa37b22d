// Scan, sequential. Each result is the total before a short run plus a running total inside it, and those
// totals are built as a tree, so that rounding error grows with the logarithm of the length.
#pragma once

#include <optional>

#include <surge/host/map.h>

SURGE_NAMESPACE_BEGIN
namespace sequential {

template <class T, class In, class Out, class Op>
struct scanner {
  In in;
  Out out;
  Op op;
  bool exclusive;

  // Scans the next `count` elements, at least one, on from `prefix`, and gives their own total.
  T scan_next(index_t count, const std::optional<T>& prefix) {  // NOLINT(misc-no-recursion)
    const auto after_prefix = [&](const T& sum) { return prefix ? convert<T>(op(*prefix, sum)) : sum; };
    if (count > 64) {
      const T left = scan_next(count / 2, prefix);
      return convert<T>(op(left, scan_next(count - count / 2, after_prefix(left))));
    }
    T sum = read();
    write(exclusive && prefix ? *prefix : after_prefix(sum));
    while (--count > 0) {
      T next = convert<T>(op(sum, read()));
      write(after_prefix(exclusive ? sum : next));
      sum = std::move(next);
    }
    return sum;
  }

  T read() {
    T element = convert<T>(*in);
    ++in;
    return element;
  }

  void write(const T& result) {
    assign(*out, result);
    ++out;
  }
};

// Scans in[0, count) to out in type T. `count` is positive.
template <class T, class In, class Out, class Op>
void scan(In in, Out out, index_t count, Op op, const std::optional<T>& init, bool exclusive) {
  scanner<T, In, Out, Op>{in, out, op, exclusive}.scan_next(count, init);
}

}  // namespace sequential
SURGE_NAMESPACE_END
