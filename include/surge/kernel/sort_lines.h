// Chooses how lines are sorted.
#pragma once

#include <surge/kernel/rank_merge.h>
#include <surge/kernel/sample_sort.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// Whether a block has room for a tile of such keys.
template <class Key>
inline constexpr bool sorts_directly = size_of<Key> <= 64 && size_of<Key> * shape_of().threads <= 32768;

// The longest line of which a block sorts several or one.
template <class Key, class Value, class Order>
constexpr int short_line_limit() {
  if constexpr (sorts_directly<Key>) return tile_sort<Key, Value, Order>::capacity;
  return 0;
}

// Whether such lines are better sorted several to a block.
template <class Key, class Value, class Order, class Keys>
bool share_tiles(const Keys& keys, index_t length) {
  return length * (keys.are_columns() ? 2 : 4) <= short_line_limit<Key, Value, Order>();
}

// Copies record number pick(i) of `from` to the i-th record of `to`. Records are numbered line by line.
template <class Value, class From, class To, class Pick>
struct copy_record {
  From from;
  divisor<index_t> from_length;
  To to;
  divisor<index_t> to_length;
  Pick pick;
  bool with_keys;

  SURGE_DEVICE void operator()(index_t i) const {
    index_t line = pick(i);
    const index_t position = from_length.take_digit(line);
    const auto source = from.at(line, position);
    const index_t place = to_length.take_digit(i);
    const auto target = to.at(i, place);
    if (with_keys) assign(*target.keys, load(source.keys, 0));
    if constexpr (has_values<Value>)
      assign(*target.values, read_first<Value>(source.values, source.numbered, position).value);
  }
};

template <class Value, class From, class To, class Pick>
void copy_records(auto& call, const From& from, index_t from_length, const To& to, index_t to_length,
                  index_t lines, Pick pick, bool with_keys = true) {
  kernel::visit(call, counting_iterator<index_t>(0), lines * to_length,
                copy_record<Value, From, To, Pick>{from, divisor<index_t>(from_length), to,
                                                   divisor<index_t>(to_length), pick, with_keys});
}

// The record that `numbers` names, or the same one.
struct listed_record {
  const index_t* numbers;

  SURGE_DEVICE index_t operator()(index_t i) const { return numbers != nullptr ? numbers[i] : i; }
};

template <class Keys, class Order>
struct compare_records {
  Keys keys;
  divisor<index_t> length;
  Order order;

  SURGE_DEVICE bool operator()(index_t a, index_t b) const {
    const index_t i = length.take_digit(a);
    const index_t j = length.take_digit(b);
    return order.before(order(detail::content(keys.line(a)[i])), order(detail::content(keys.line(b)[j])));
  }
};

// Large keys stay where they are during sort(scratch, their numbers, order), and then move once.
template <class Key, class Value, class Order, class Data>
void sort_large_keys(auto& call, scratch_stack scratch, const Data& source, const Data& data,
                     const Order& order, index_t lines, index_t length, bool with_keys, auto sort) {
  using Keys = decltype(data.keys);
  index_t* const numbers = scratch.take<index_t>(lines * length);
  if (!scratch.measures()) map(call, counting_iterator<index_t>(0), numbers, lines * length);
  sort(scratch, make_keyed(dense_lines<index_t*>{numbers, length}, no_values{}),
       detail::compared_order<index_t, compare_records<Keys, Order>>{
           {source.keys, divisor<index_t>(length), order}});
  const auto spare = take_lines<Key, Value, Keys>(scratch, lines, length);
  if (scratch.measures()) return;
  copy_records<Value>(call, source, length, spare, length, lines, listed_record{numbers}, with_keys);
  copy_records<Value>(call, spare, length, data, length, lines, listed_record{nullptr}, with_keys);
}

// Sorts `source` into `data`, which may be the same. Unless `with_keys`, the keys left in `data` mean
// nothing, and need no memory if the lines are short. There are elements.
template <class Key, class Value, class Order, class Data>
void sort_lines(auto& call, scratch_stack scratch, const Data& source, const Data& data, const Order& order,
                index_t lines, index_t length, bool with_keys = true) {
  if constexpr (sorts_directly<Key>) {
    if (merge_by_ranks<Key, Value>(call, scratch, source, data, order, lines, length, with_keys)) return;
    if constexpr (requires { data.keys.are_columns(); }) {
      if (share_tiles<Key, Value, Order>(source.keys, length)) {
        const auto size = static_cast<int>(length);
        if (!scratch.measures())
          sort_short_lines<Key, Value>(call, source, data, order, lines, size, size, with_keys);
        return;
      }
    }
    sample_sort<Key, Value>(call, scratch, source, data, order, lines, length, with_keys);
  } else {
    sort_large_keys<Key, Value>(call, scratch, source, data, order, lines, length, with_keys,
                                [&](scratch_stack rest, const auto& numbers, const auto& by_keys) {
                                  sample_sort<index_t, no_values>(call, rest, numbers, numbers, by_keys,
                                                                  lines, length, true);
                                });
  }
}

}  // namespace kernel
SURGE_NAMESPACE_END
