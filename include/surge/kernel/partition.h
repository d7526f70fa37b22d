// Stable partition in place: a selection that sets the rest aside, and a copy that puts them after those
// kept.
#pragma once

#include <surge/backend/scratch_stack.h>
#include <surge/kernel/map.h>
#include <surge/kernel/select.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

// The number kept is read on the device, so that the host need not wait between the two kernels.
template <class In, class Out>
struct append_rest_blocks {
  using copy = map_blocks<In, Out>;
  static constexpr launch_shape shape = copy::shape;

  In rest;
  Out out;
  index_t count;
  const index_t* kept;
  index_result result;

  SURGE_DEVICE void operator()(index_t block) const {
    const index_t first = *kept;
    if (block == 0 && thread_index() == 0) result.write(first);
    const copy body{rest, out + first, {out + first, count - first}};
    if (block < body.blocks()) body(block);
  }
};

template <class T, class Iterator, class Keep>
void partition(auto& call, Iterator it, index_t count, Keep keep, index_result result) {
  using aside = detail::raw<T>*;
  index_t* kept = nullptr;
  aside rest = nullptr;
  scratch_stack::serve(call, [&](scratch_stack scratch) {
    kept = scratch.take<index_t>(1);
    rest = scratch.take<detail::raw<T>>(count);
  });
  kernel::select<T>(call, it, count, keep, stores_at<Iterator>{it}, stores_at<aside>{rest},
                    {kept, size_of<index_t>, {}});
  using blocks = append_rest_blocks<const T*, Iterator>;
  call.launch(divide_up<index_t>(count, blocks::copy::full_tile * blocks::copy::N) + 1,
              blocks{reinterpret_cast<const T*>(rest), it, count, kept, result});
}

}  // namespace kernel
SURGE_NAMESPACE_END
