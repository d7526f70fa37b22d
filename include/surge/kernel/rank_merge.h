// A stable sort for keys too few to fill the card, where the longest chain of dependent steps is all that
// counts. A thread has one key, whose place is the number of keys that come before it: a search in each
// sorted run finds that. Blocks sort runs in shared memory, and a second kernel merges all runs of a line.
//
// A comparator that is no order, such as < among NaNs, sends several keys to one place and none to another.
// Elements are therefore copied first, so that such a place holds one of them and not what it held before.
#pragma once

#include <surge/backend/call.h>
#include <surge/backend/sort_tuning.h>
#include <surge/backend/stand_ins.h>
#include <surge/core/partition_point.h>
#include <surge/kernel/tile_sort.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// A thread's key and value.
template <class Key, class Value, class Order>
struct ranked_element {
  using code = typename Order::code;

  const Order& order;
  cell<Key> key = {};
  cell<Value> value = {};

  // `from` starts at position `start` of its line.
  template <class From>
  SURGE_DEVICE void read(const From& from, [[maybe_unused]] index_t start, int i) {
    key = read_first<Key>(from.keys + i);
    if constexpr (has_values<Value>) value = read_first<Value>(from.values + i, from.numbered, start + i);
  }

  template <class To>
  SURGE_DEVICE void write(const To& to, int i, bool with_keys) const {
    if (with_keys) assign(to.keys[i], key.value);
    if constexpr (has_values<Value>) assign(to.values[i], value.value);
  }

  // Of two equal keys, the one that was earlier comes first.
  SURGE_DEVICE bool follows(const code& other, bool was_earlier) const {
    return was_earlier ? !order.before(order(key.value), other) : order.before(other, order(key.value));
  }
};

// Threads that are numbered from 0 sort a run of `size` elements, one each, with room for its codes in
// `staged`. All threads of the block must call it, with the same bound on their sizes. `to` may be `from`.
template <class Key, class Value, class Order, class From, class To>
SURGE_DEVICE void sort_run(cell<typename Order::code>* staged, const From& from, index_t start, const To& to,
                           const Order& order, int number, int size, int bound, bool with_keys) {
  constexpr int compared = 16;  // each with each, to make the first runs
  const bool holds = number < size;
  ranked_element<Key, Value, Order> mine{order};
  if (holds) {
    mine.read(from, start, number);
    if constexpr (!Order::by_ranks) mine.write(to, number, with_keys);
    staged[number] = order(mine.key.value);
  }
  block_barrier();
  int place = number & -compared;
  const int end = holds ? least(place + compared, size) : 0;
  SURGE_UNROLL_4
  for (int i = place; i < end; ++i) place += mine.follows(staged[i].value, i < number) && i != number;

  SURGE_NO_UNROLL
  for (int width = compared; width < bound; width *= 2) {
    block_barrier();
    if (holds) staged[place] = order(mine.key.value);
    block_barrier();
    const int other = (number & -width) ^ width;
    place += detail::count_leading(holds ? least(size - other, width) : 0, [&](int i) {
      return mine.follows(staged[other + i].value, other < number);
    });
    place -= number & width;
  }
  if (holds) mine.write(to, place, with_keys);
}

// The lines of a sort, in runs.
template <class Order, class From, class To>
struct lines_in_runs {
  static constexpr bool only_reads_itself = true;

  From from;
  To to;
  Order order;
  int length;
  int run;  // a power of two
  bool with_keys;
};

template <class Key, class Value, class Order, class From, class To>
struct sort_runs_blocks : lines_in_runs<Order, From, To> {
  static constexpr launch_shape shape = tune_rank_runs(size_of<Key>);

  int lines;
  int line_bits;    // a line has 2^line_bits slots
  int block_slots;  // whole runs

  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED shared_array<typename Order::code, shape.threads> staged;
    const int thread = thread_index();
    const int slot = static_cast<int>(block) * block_slots + thread;
    const int number = slot & (this->run - 1);
    const int start = least((slot - number) & ((1 << line_bits) - 1), this->length);
    const bool exists = thread < block_slots && slot >> line_bits < lines;
    const int line = exists ? slot >> line_bits : 0;
    sort_run<Key, Value>(&staged[thread - number], this->from.at(line, start), start,
                         this->to.at(line, start), this->order, number,
                         exists ? least(this->run, this->length - start) : 0, this->run, this->with_keys);
  }
};

// A block places `batch` neighbouring keys. Its teams of as many threads share the runs between them, so that
// the lanes of a wave search the same few cache lines.
template <class Key, class Value, class Order, class From, class To>
struct merge_runs_blocks : lines_in_runs<Order, From, To> {
  static constexpr launch_shape shape = rank_merge_shape;
  static constexpr int batch = 32;
  static constexpr int teams = shape.threads / batch;

  int line_blocks;

  SURGE_DEVICE void operator()(index_t block) const {
    SURGE_SHARED int ranks[teams][batch];
    const int member = thread_index() % batch;
    const int team = thread_index() / batch;
    const int line = static_cast<int>(block) / line_blocks;
    const int position = (static_cast<int>(block) - line * line_blocks) * batch + member;
    const auto source = this->from.at(line, 0);
    ranked_element<Key, Value, Order> mine{this->order};
    if (position < this->length) {
      mine.read(source, 0, position);
      int rank = 0;
      SURGE_NO_UNROLL
      for (int first = team * this->run; first < this->length; first += teams * this->run)
        rank += keys_before(source.keys, first, mine, position);
      ranks[team][member] = rank;
    }
    block_barrier();
    if (team > 0 || position >= this->length) return;
    int place = 0;
    for (const auto& counts : ranks) place += counts[member];
    mine.write(this->to.at(line, 0), place, this->with_keys);
  }

 private:
  // Of the run at `first`.
  template <class Keys>
  SURGE_DEVICE int keys_before(const Keys& keys, int first, const ranked_element<Key, Value, Order>& mine,
                               int position) const {
    if (first == (position & -this->run)) return position - first;
    return detail::count_leading(least(this->run, this->length - first), [&](int i) {
      const cell<Key> other = read_first<Key>(keys + (first + i));
      return mine.follows(this->order(other.value), first < position);
    });
  }
};

// Sorts as sort_lines does, if this way is the fastest. Gives whether it is.
template <class Key, class Value, class Call, class Order, class Data>
bool merge_by_ranks(Call& whole_call, scratch_stack scratch, const Data& source, const Data& data,
                    const Order& order, index_t lines, index_t length, bool with_keys) {
  constexpr int threads = tune_rank_runs(size_of<Key>).threads;
  const int processors = whole_call.processors();
  const bool has_quick_tile = Order::by_ranks && !has_values<Value> && sizeof(Key) <= 4 &&
                              length <= tile_sort<Key, Value, Order>::capacity;
  const int run = rank_run_for(lines, length, size_of<Key>, Order::by_ranks, has_quick_tile, processors);
  if (run == 0) return false;
  const auto spare = take_lines<Key, Value, decltype(data.keys)>(scratch, length > run ? lines : 0, length);
  if (scratch.measures()) return true;

  chain<Call> call{{whole_call}, true};
  const auto size = static_cast<int>(length);
  const int line_bits = log2_of(2 * size - 1);
  const int slots = static_cast<int>(lines) << line_bits;
  const int block_slots = clamp(2 << log2_of(slots / processors + 1), run, threads);
  const auto sort_runs = [&](const auto& to, int run_length, bool keys_too) {
    call.launch(divide_up(slots, block_slots),
                sort_runs_blocks<Key, Value, Order, Data, std::remove_cvref_t<decltype(to)>>{
                    {source, to, order, size, run_length, keys_too},
                    static_cast<int>(lines),
                    line_bits,
                    block_slots});
  };
  if (size <= run) {
    sort_runs(data, run, with_keys);
    return true;
  }
  sort_runs(spare, run, true);
  if (!Order::by_ranks && &source != &data) sort_runs(data, 1, with_keys);  // a copy
  using merging = merge_runs_blocks<Key, Value, Order, std::remove_const_t<decltype(spare)>, Data>;
  const int line_blocks = divide_up(size, merging::batch);
  call.launch(lines * line_blocks, merging{{spare, data, order, size, run, with_keys}, line_blocks});
  return true;
}

}  // namespace kernel
SURGE_NAMESPACE_END
