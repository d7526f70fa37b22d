// Ragged rows: segments(offsets) in place of an axis.
#pragma once

#include <surge/detail/faults.h>
#include <surge/detail/overlap.h>
#include <surge/detail/predicates.h>
#include <surge/detail/ragged.h>
#include <surge/kernel/segments.h>

SURGE_NAMESPACE_BEGIN

// What segments() gives. It refers to the offsets, and reads them only when an algorithm runs.
template <class Offset, class System>
class segment_list {
  static_assert(std::is_integral_v<Offset>, "surge: offsets must be integers");
  using marks = kernel::marks<Offset>;

 public:
  explicit segment_list(const basic_view<const Offset*, 1, System>& offsets) : offsets_(offsets) {
    if (offsets.empty()) detail::reject("segments", "there are no offsets; n segments need n + 1");
    if (offsets.size() > 1 && offsets.stride(0) != 1)
      detail::reject("segments", "the offsets have stride ", offsets.stride(0), ", not 1");
  }

  // The number of segments.
  index_t size() const { return offsets_.size() - 1; }

  // The rest is for the algorithms.

  // The view that is cut into segments, with rank 1.
  template <class View>
  static auto line(const char* what, const View& x) {
    static_assert(std::is_same_v<typename View::system, System>,
                  "surge: this call mixes host and device memory. Copy the offsets to the side of the data.");
    if (x.rank() != 1)
      detail::reject(what, "segments need one axis, and the shape is ", to_string(x.shape()));
    return x.reshape(dims<1>(x.size()));
  }

  template <class Out>
  void check_apart(const char* what, const Out& out) const {
    detail::check_views_overlap(what, offsets_, out, false, "offsets and output");
  }

  // Runs work(call, marks), and throws if the call waits and the marks were bad.
  void on_device(device_policy policy, const char* what, index_t elements, auto work) const {
    const auto with_marks = [&](auto& call, detail::fault_report report) {
      work(call, marks{offsets_.data(), offsets_.size(), elements, report});
    };
    if (!detail::fault_on_device(policy, what, with_marks)) return;
    std::vector<Offset> fetched(static_cast<std::size_t>(offsets_.size()));
    backend::copy_bytes_and_wait(fetched.data(), offsets_.data(), fetched.size() * sizeof(Offset),
                                 policy.stream);
    check_on_host(what, {fetched.data(), offsets_.size(), elements, {}});
    detail::reject(what, "the offsets changed during the call");
  }

  // Checks the offsets, and calls visit(segment, first element, length) for each.
  void on_host(const char* what, index_t elements, auto visit) const {
    const marks all{offsets_.data(), offsets_.size(), elements, {}};
    check_on_host(what, all);
    for (index_t s = 0; s < size(); ++s) visit(s, all[s], all[s + 1] - all[s]);
  }

  // For a call that has nothing else to do.
  template <class Policy>
  void check(Policy policy, const char* what, index_t elements) const {
    if constexpr (detail::uses_kernels<Policy>) {
      on_device(policy, what, elements, [](auto& call, const marks& all) { kernel::check_marks(call, all); });
    } else {
      on_host(what, elements, [](auto... /*segment*/) {});
    }
  }

  // `out` has an element for each segment.
  template <class Policy, class Reduction, class View, class Out>
  void reduce(Policy policy, const char* what, const Reduction& reduction, const View& x,
              const Out& out) const {
    check_apart(what, out);
    const auto results = detail::unwrap(line(what, out).begin());
    const auto from = [&](const auto& in) {
      if constexpr (detail::uses_kernels<Policy>) {
        on_device(policy, what, x.size(), [&](auto& call, const marks& all) {
          kernel::reduce_segments(call, all, in, results, reduction);
        });
      } else {
        on_host(what, x.size(), [&](index_t segment, index_t first, index_t length) {
          detail::assign(results[segment],
                         sequential::reduce<typename Reduction::accumulator>(
                             reduction.terms(in) + first, length, reduction.op, reduction.finish));
        });
      }
    };
    detail::in_row_major_order(from, line(what, x));
  }

  template <bool Exclusive, class Policy, class Scanning, class View, class Out>
  void scan(Policy policy, const Scanning& scanning, const View& x, const Out& out) const {
    using T = typename Scanning::accumulator;
    constexpr auto kind = Exclusive ? kernel::by_key::exclusive : kernel::by_key::inclusive;
    const char* const what = scanning.what;
    detail::check_writable<Out>();
    detail::check_same_shape(what, x, out);
    detail::check_views_overlap(what, x, out);
    check_apart(what, out);
    const auto between = [&](const auto& in, const auto& to) {
      if constexpr (detail::uses_kernels<Policy>) {
        on_device(policy, what, x.size(), [&](auto& call, const marks& all) {
          kernel::scan_segments<kind>(call, all, in, to, scanning.op,
                                      kernel::scan_kind<T>(scanning.start(), Exclusive),
                                      detail::ranges_meet(in, x.size(), to, x.size()));
        });
      } else {
        on_host(what, x.size(), [&](index_t /*segment*/, index_t first, index_t length) {
          scanning.sequence(policy, in + first, to + first, length);
        });
      }
    };
    detail::in_row_major_order(between, line(what, x), line(what, out));
  }

 private:
  [[gnu::cold]] static void reject_offset(const char* what, const marks& all, index_t i) {
    const bool outside = all[i] < 0 || all[i] > all.elements;
    detail::reject(what, "offset ", i, " is ", +all.offsets[i],
                   outside ? detail::text_of(", outside 0 to ", all.elements)
                           : detail::text_of(", below the ", all[i - 1], " before it"));
  }

  static void check_on_host(const char* what, const marks& all) {
    for (index_t i = 0; i < all.count; ++i) {
      if (!all.is_sound(i)) reject_offset(what, all, i);
    }
  }

  basic_view<const Offset*, 1, System> offsets_;
};

// segments(offsets) stands in for axis(k) in reductions, scans and sorts of a view of rank 1. Segment s has
// the elements from offsets[s] to before offsets[s + 1]; any before the first offset or from the last on are
// left alone. Offsets that decrease or leave the view cause no access outside it, and a call that waits
// throws std::invalid_argument.
template <detail::viewable Offsets>
auto segments(Offsets&& offsets) {
  using View = detail::view_t<Offsets>;
  static_assert(std::is_pointer_v<typename View::source_type>,
                "surge: offsets must be in memory; copy a lazy map to an array first");
  return segment_list<typename View::value_type, typename View::system>(detail::as_view(offsets));
}

SURGE_NAMESPACE_END
