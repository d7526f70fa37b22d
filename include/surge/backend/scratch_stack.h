// Places several arrays in a call's scratch.
#pragma once

#include <surge/backend/arithmetic.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

// What is taken from a copy is free again when the copy goes.
class scratch_stack {
 public:
  // Runs work(stack) twice: first to measure, when it must start no kernel, and then with memory.
  static void serve(auto& call, auto work) {
    std::size_t peak = 0;
    work(scratch_stack(0, &peak));
    work(scratch_stack(peak == 0 ? 0 : reinterpret_cast<std::uintptr_t>(call.bulk(peak)), nullptr));
  }

  bool measures() const { return peak_ != nullptr; }

  template <class T>
  T* take(index_t count) {
    const std::uintptr_t start = round_up<std::uintptr_t>(next_, 256);
    next_ = start + static_cast<std::size_t>(count) * sizeof(T);
    if (measures()) *peak_ = most<std::size_t>(*peak_, next_);
    return reinterpret_cast<T*>(start);  // NOLINT(performance-no-int-to-ptr)
  }

 private:
  scratch_stack(std::uintptr_t next, std::size_t* peak) : next_(next), peak_(peak) {}

  std::uintptr_t next_;
  std::size_t* peak_;
};

}  // namespace backend
SURGE_NAMESPACE_END
