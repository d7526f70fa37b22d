// Trials that move a case's input between the device and ordinary, pageable host memory.

#pragma once

#include "harness/registry.h"

namespace bench {

// All contenders use the same pages, since where those lie changes the time.
template <class T>
std::shared_ptr<T> host_memory(std::size_t size) {
  static const auto memory = std::make_shared<std::vector<T>>();
  memory->assign(size, T());
  return {memory, memory->data()};
}

// call(host memory) copies it to the output and waits.
template <class T, class Call>
trial uploading(const operands<T>& x, Call call) {
  const auto host = host_memory<T>(x.size);
  device::download(host.get(), x.input, x.size * sizeof(T));
  return waiting([=] { call(host.get()); });
}

// call(host memory) copies the input there and waits.
template <class T, class Call>
trial downloading(const operands<T>& x, Call call) {
  const auto host = host_memory<T>(x.size);
  return {[=] { call(host.get()); }, false, host};
}

// Reads each element through a library's pointer to the input.
template <class T, class Pointer>
trial one_by_one(const operands<T>& x, Pointer input) {
  return downloading(x, [=](T* to) {
    for (std::size_t i = 0; i < x.size; ++i) to[i] = input[static_cast<std::ptrdiff_t>(i)];
  });
}

}  // namespace bench
