// A wave's walk through a stretch of two sequences, in rows of a packet a lane. Every lane makes these calls.
#pragma once

#include <surge/kernel/stage.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <int N>
struct row {
  int first;  // in the stretch
  int lanes;  // that have a packet

  SURGE_DEVICE bool is_mine() const { return lane_index() < lanes; }
  // Of this lane's packet.
  SURGE_DEVICE int place() const { return first + lane_index() * N; }

  // Gives each lane the value of the lane before. The first gets its `carried`, which then becomes the last's
  // value.
  template <class T>
  SURGE_DEVICE cell<T> pass_on(const T& value, cell<T>& carried) const {
    const bool leads = lane_index() == 0;
    cell<T> passed;
    passed = value;
    const cell<T> theirs = from_lane(passed, (leads ? lanes : lane_index()) - 1);
    passed = theirs;
    if (leads) passed = carried;
    carried = theirs;
    return passed;
  }

  // Bit k tells whether differ(the element before, element k). The first of all elements differs.
  template <class T, class Differ>
  SURGE_DEVICE unsigned changes(fetched_packet<T, N>& elements, cell<T>& carried, bool starts_all,
                                Differ differ) const {
    cell<T> before = pass_on(elements[N - 1], carried);
    if (!is_mine()) return 0;
    unsigned bits = (starts_all && place() == 0) || differ(before.value, elements[0]);
    SURGE_UNROLL
    for (int k = 1; k < N; ++k) bits |= differ(elements[k - 1], elements[k]) ? 1U << k : 0;
    return bits;
  }

  // Gives `count` plus the bits that the lanes before have set, and adds those of all lanes to it.
  SURGE_DEVICE static int rank(unsigned bits, int& count) {
    const int own = N == 1 ? static_cast<int>(bits) : count_lanes(bits);
    int before = count;
    SURGE_UNROLL
    for (int weight = 1; weight <= N; weight *= 2)
      before += weight * count_lanes(lanes_where((own & weight) != 0) & lanes_before());
    count = static_cast<int>(shuffle_word(static_cast<unsigned>(before + own), wave_size - 1));
    return before;
  }
};

template <class TA, class TB, int N, int Rows, class A, class B, class Visit>
SURGE_DEVICE void each_whole_row(const A& a, const B& b, int first, int packets, Visit& visit) {
  const int lane = lane_index();
  SURGE_NO_UNROLL
  for (; packets > 0; packets -= Rows * wave_size, first += Rows * wave_size * N) {
    const int valid = count_strided(lane, wave_size, packets);
    const A from_a = a + first;
    const B from_b = b + first;
    batch<N, Rows, A> of_a(from_a, lane * N, wave_size * N, valid);
    batch<N, Rows, B> of_b(from_b, lane * N, wave_size * N, valid);
    SURGE_UNROLL
    for (int r = 0; r < Rows; ++r) {
      if (r * wave_size >= packets) continue;
      const row<N> at{first + r * wave_size * N, least(wave_size, packets - r * wave_size)};
      auto own_a = of_a.template take<TA>(r, at.is_mine());
      auto own_b = of_b.template take<TB>(r, at.is_mine());
      visit(at, own_a, own_b);
    }
  }
}

// Calls visit(row, packet of TA, packet of TB) for each row of a[0, length) and b[0, length), with the loads
// of `Rows` in flight. Elements that fill no packet make a last row<1>.
template <class TA, class TB, int N, int Rows, class A, class B, class Visit>
SURGE_DEVICE void each_row(const A& a, const B& b, int length, Visit visit) {
  const int packets = length / N;
  each_whole_row<TA, TB, N, Rows>(a, b, 0, packets, visit);
  if constexpr (N > 1) each_whole_row<TA, TB, 1, 1>(a, b, packets * N, length - packets * N, visit);
}

}  // namespace kernel
SURGE_NAMESPACE_END
