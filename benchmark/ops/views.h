// A case's operands as surge's views. Their rank is dynamic, so one instantiation serves every shape.

#pragma once

#include <surge/view.h>

#include "harness/registry.h"

namespace bench {

// Memory that is laid out as the case's input.
template <class T>
surge::view<T> case_view(const case_spec& spec, T* memory) {
  const surge::view<T> dense(memory, spec.shape);
  return spec.order.empty() ? dense : dense.permute(spec.order);
}

// Row-major memory with one element for each line.
template <class T>
surge::view<T> line_results_view(const case_spec& spec, T* memory) {
  std::vector<std::size_t> shape;
  for (const layout::axis& each : spec.line_starts().axes) shape.push_back(each.extent);
  return {memory, shape};
}

inline auto case_axis(const case_spec& spec) { return surge::axis(spec.view_axis()); }

// Copies an array that surge returned to where the harness checks it.
template <class Array, class T>
void deliver(const Array& result, T* output) {
  device::copy(output, result.view().data(), static_cast<std::size_t>(result.size()) * sizeof(T));
  device::wait();
}

}  // namespace bench
