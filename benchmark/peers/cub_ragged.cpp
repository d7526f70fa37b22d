// CUB on segments, by their offsets (cub) and by keys (cub+keys), and its histogram. The keys are made before
// the clock starts, and what turns their results into the op's is not timed either.

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>

#include "ops/marks.h"
#include "ops/ragged.h"
#include "peers/scratch.h"

namespace bench {
namespace {

// The trial of call(scratch, bytes, number of segments, their offsets).
template <class Call>
trial by_offsets(const case_spec& spec, Call call) {
  return with_scratch(
      [=, offsets = on_device(offsets_of(spec)), count = static_cast<int>(offsets_of(spec).size() - 1)](
          void* scratch, std::size_t& bytes) { return call(scratch, bytes, count, offsets.get()); });
}

// The narrowest keys there are: a byte that changes with each segment that has elements.
std::shared_ptr<unsigned char> byte_keys(const case_spec& spec) {
  const std::vector<int>& offsets = offsets_of(spec);
  std::vector<unsigned char> keys(spec.size);
  unsigned char key = 0;
  for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
    if (offsets[s] < offsets[s + 1])
      std::fill(keys.begin() + offsets[s], keys.begin() + offsets[s + 1], ++key);
  }
  return on_device(keys);
}

// For the check, convert(results on the host) gives the output.
template <class T, class Convert>
trial converted(trial timed, const T* results, std::size_t count, float* output, Convert convert) {
  timed.checked_call = [=, call = timed.call] {
    call();
    std::vector<T> raw(count);
    device::download(raw.data(), results, count * sizeof(T));
    const std::vector<float> final = convert(raw);
    device::copy(output, final.data(), final.size() * sizeof(float));
    device::wait();
  };
  return timed;
}

// Reducing by key leaves the empty segments out.
trial reduce_by_keys(operands<float> x) {
  const std::size_t segments = offsets_of(x.spec).size() - 1;
  const auto sum = [=, keys = byte_keys(x.spec), unique = on_device(std::vector<unsigned char>(segments)),
                    count = make_count()](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::ReduceByKey(scratch, bytes, keys.get(), unique.get(), x.input, x.output,
                                          count.get(), cuda::std::plus<>(), static_cast<int>(x.size));
  };
  return converted(with_scratch(sum), x.output, segments, x.output, [=](const std::vector<float>& sums) {
    const std::vector<int>& offsets = offsets_of(x.spec);
    std::vector<float> all(segments);
    for (std::size_t s = 0, run = 0; s < segments; ++s)
      all[s] = offsets[s] < offsets[s + 1] ? sums[run++] : 0;
    return all;
  });
}

// One radix sort of each segment's number above each element's bits, which ascend as the elements are not
// negative.
trial sort_by_keys(operands<float> x) {
  std::vector<std::uint64_t> keys(x.size);
  for_each_segment(x.spec, [&](std::size_t segment, int first, int last) {
    for (int i = first; i < last; ++i)
      keys[i] = segment << 32 | std::bit_cast<std::uint32_t>(random_value<float>(i));
  });
  const auto sorted = on_device(keys);
  const auto sort = [=, from = on_device(keys),
                     bits = 32 + static_cast<int>(std::bit_width(keys.back() >> 32))](void* scratch,
                                                                                      std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, from.get(), sorted.get(), static_cast<int>(x.size),
                                          0, bits);
  };
  return converted(with_scratch(sort), sorted.get(), x.size, x.output,
                   [](const std::vector<std::uint64_t>& both) {
                     std::vector<float> elements(both.size());
                     std::transform(both.begin(), both.end(), elements.begin(), [](std::uint64_t key) {
                       return std::bit_cast<float>(static_cast<std::uint32_t>(key));
                     });
                     return elements;
                   });
}

// By offsets CUB gives a segment to one block, which is hopeless for a giant.
bool has_no_giant(const case_spec& spec) {
  const std::vector<int>& offsets = offsets_of(spec);
  return std::adjacent_find(offsets.begin(), offsets.end(), [](int a, int b) { return b - a > 1 << 24; }) ==
         offsets.end();
}

const enter contenders[] = {
    {"cub", "segment_reduce", f32, has_no_giant,
     [](auto x) {
       return by_offsets(x.spec, [=](void* scratch, std::size_t& bytes, int count, const int* offsets) {
         return cub::DeviceSegmentedReduce::Sum(scratch, bytes, x.input, x.output, count, offsets,
                                                offsets + 1);
       });
     }},
    {"cub+keys", "segment_reduce", f32, ranks::one, reduce_by_keys},
    {"cub+keys", "segment_scan", f32, ranks::one,
     [](auto x) {
       return with_scratch([=, keys = byte_keys(x.spec)](void* scratch, std::size_t& bytes) {
         return cub::DeviceScan::InclusiveSumByKey(scratch, bytes, keys.get(), x.input, x.output,
                                                   static_cast<int>(x.size));
       });
     }},
    {"cub", "segment_sort", f32, has_no_giant,
     [](auto x) {
       return by_offsets(x.spec, [=](void* scratch, std::size_t& bytes, int count, const int* offsets) {
         return cub::DeviceSegmentedSort::SortKeys(scratch, bytes, x.input, x.output,
                                                   static_cast<int>(x.size), count, offsets, offsets + 1);
       });
     }},
    {"cub+keys", "segment_sort", f32, ranks::one, sort_by_keys},
    {"cub", "histogram", f32, ranks::one,
     [](auto x) {
       return with_scratch([=, bins = case_bins(x.spec)](void* scratch, std::size_t& bytes) {
         return cub::DeviceHistogram::HistogramEven(scratch, bytes, x.input, reinterpret_cast<int*>(x.output),
                                                    bins.count + 1, 0.0F, bins.high(),
                                                    static_cast<int>(x.size));
       });
     }},
};

}  // namespace
}  // namespace bench
