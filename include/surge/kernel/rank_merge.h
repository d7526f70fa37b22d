// A stable sort for keys too few to fill the card, where the longest chain of dependent steps is all that
// counts. Each level merges many sorted runs at once: a key's place is the number of keys that come before it
// in all of them, which one search in each run finds. Runs start as single keys.
#pragma once

#include <surge/backend/sort_tuning.h>
#include <surge/core/partition_point.h>
#include <surge/kernel/sort_operands.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// A block places `batch` neighbouring keys. Its teams of as many threads share the runs between them, so that
// the lanes of a wave search the same few cache lines.
template <class Key, class Value, class Order, class From, class To>
struct rank_merge_blocks {
  static constexpr launch_shape shape = rank_merge_shape;
  static constexpr int batch = 32;
  static constexpr int teams = shape.threads / batch;

  From from;
  To to;
  Order order;
  int length;
  int run;
  int merged;  // the length of a run afterwards

  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED int ranks[teams][batch];
    const int member = thread_index() % batch;
    const int team = thread_index() / batch;
    const int position = static_cast<int>(block) * batch + member;
    const auto source = from.at(0, 0);
    const int start = position & -merged;
    cell<Key> key;
    if (position < length) {
      key = read_first<Key>(source.keys + position);
      int rank = 0;
      SURGE_NO_UNROLL
      for (int first = start + team * run; first < least(start + merged, length); first += teams * run)
        rank += keys_before(source.keys, first, key.value, position);
      ranks[team][member] = rank;
    }
    block_barrier();
    if (team > 0 || position >= length) return;
    int place = start;
    for (const auto& counts : ranks) place += counts[member];
    const auto target = to.at(0, place);
    assign(*target.keys, key.value);
    if constexpr (has_values<Value>) assign(*target.values, load(source.values, position));
  }

 private:
  // Of the run at `first`. Equal keys come before this one if their run does.
  template <class Keys>
  SURGE_DEVICE int keys_before(const Keys& keys, int first, const Key& key, int position) const {
    if (first == (position & -run)) return position - first;
    return detail::count_leading(least(run, length - first), [&](int i) {
      const cell<Key> other = read_first<Key>(keys + (first + i));
      const bool earlier = first < position;
      return order.before(earlier ? key : other.value, earlier ? other.value : key) != earlier;
    });
  }
};

// Sorts one line under a comparator.
//
// The first level only copies. A comparator that is no order, such as < among NaNs, sends several keys to one
// place and none to another; that place then still holds an element, and not what scratch held before.
template <class Key, class Value, class Call, class Order, class Data>
void rank_merge_sort(Call& whole_call, scratch_stack scratch, const Data& data, const Order& order,
                     int length) {
  const auto spare = take_lines<Key, Value, decltype(data.keys)>(scratch, 1, length);
  if (scratch.measures()) return;
  chain<Call> call{whole_call, true};
  const auto merge = [&]<class From, class To>(const From& from, const To& to, int run_bits,
                                               int merged_bits) {
    using blocks = rank_merge_blocks<Key, Value, Order, From, To>;
    call.launch(divide_up(length, blocks::batch),
                blocks{from, to, order, length, 1 << run_bits, 1 << merged_bits});
  };
  // Searches get longer as runs do, so the first levels merge the most.
  const int bits = log2_of(2 * length - 1);
  const int first_bits = least(bits, divide_up(bits, 3) + 1);
  const int second_bits = divide_up(first_bits + bits, 2);
  merge(data, spare, 0, 0);
  merge(spare, data, 0, first_bits);
  merge(data, spare, first_bits, second_bits);
  merge(spare, data, second_bits, bits);
}

}  // namespace kernel
SURGE_NAMESPACE_END
