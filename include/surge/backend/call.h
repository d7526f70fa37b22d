// One call's work on the device: its stream, its lease on scratch memory and its final wait.
#pragma once

#include <surge/backend/board.h>
#include <surge/backend/borrowed.h>
#include <surge/backend/launch.h>
#include <surge/backend/memory.h>
#include <surge/backend/scratch_stack.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

#if SURGE_BACKEND_CPU

class call;  // kernels are never instantiated

#else

class call {
 public:
  call(stream_t stream, const char* what, scratch_allocator lender)
      : stream_(stream), what_(what), loans_(lender) {}
  call(const call&) = delete;
  call& operator=(const call&) = delete;
  [[gnu::noinline]] ~call() {
    // An allocator may hand its memory on at once, so a failed call first lets its kernels end.
    if (state_ == state::queueing && !loans_.empty()) succeeded(hipStreamSynchronize(stream_));
    loans_.repay();
    if (space_ == nullptr) return;
    space_->spoiled = state_ == state::queueing;
    workspace_cache::instance().give_back(*space_, state_ == state::finished);
  }

  stream_t stream() const { return stream_; }
  const char* what() const { return what_; }
  int processors() const { return processor_count(); }

  template <class Body>
  void launch(index_t blocks, const Body& body) const {
    backend::launch(stream_, what_, blocks, body);
  }

  // Asking again for a kind of scratch may move it; kernels already queued keep the old one.
  void* bulk(std::size_t bytes) { return scratch(&workspace::bulk, borrowed_bulk_, bytes, false); }

  template <class T>
  T* bulk_array(index_t count) {
    return static_cast<T*>(bulk(static_cast<std::size_t>(count) * sizeof(T)));
  }

  // Zeros, which the call's kernels must leave as zeros.
  template <class T = unsigned>
  T* counters(index_t count) {
    const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(T);
    return static_cast<T*>(scratch(&workspace::counters, borrowed_counters_, bytes, true, few_counters));
  }

  // A board on which nothing is posted yet.
  board fresh_board(index_t words) {
    const unsigned tag = next_tag();
    const std::size_t bytes = static_cast<std::size_t>(words) * sizeof(word64);
    return {static_cast<word64*>(scratch(&workspace::board, borrowed_board_, bytes, true)), tag};
  }

  // A board in host memory for the call's one result.
  template <class T>
  board result_board() {
    refuse_capture();
    const unsigned tag = next_tag();
    region& memory = space_->result;
    grew(memory, words_in<T> * sizeof(word64), memory_kind::pinned);
    std::memset(memory.data, 0, words_in<T> * sizeof(word64));
    return {static_cast<word64*>(memory.data), tag};
  }

  // Waits for the result. Watching for it is microseconds faster than waiting for the stream, and is
  // allowed when the result is the last thing written and the only one that the caller can observe.
  template <class T>
  void receive(const board& result, T& value, bool may_watch) {
    for (int spin = may_watch ? 0 : watch_limit; spin < watch_limit; ++spin) {
      if (result.try_read(value)) {
        state_ = state::finished;
        return;
      }
    }
    finish(true);
    if (!result.try_read(value)) fail(hipErrorLaunchFailure, what_);
  }

  // Waits for a queued kernel to set a word of host memory. Gives 0 if the stream ends or fails first.
  word64 await_word(const word64* word) const {
    for (bool busy = true;;) {
      for (int spin = 0; spin < watch_limit / 32; ++spin) {
        if (const word64 bits = __atomic_load_n(word, __ATOMIC_RELAXED); bits != 0) return bits;
      }
      if (!busy) return 0;
      const outside_capture allowed;  // another thread's
      const hipError_t status = hipStreamQuery(stream_);
      busy = !succeeded(status) && status == hipErrorNotReady;
    }
  }

  // Ends the call. Under graph capture nothing runs yet, so there is nothing to wait for.
  void finish(bool wait) {
    if (state_ == state::finished) return;
    if (wait && !capturing()) {
      wait_for(stream_, what_);
      state_ = state::finished;
    } else {
      state_ = state::queued;
    }
  }

  bool capturing() {
    if (capturing_ < 0) capturing_ = is_capturing(stream_, what_);
    return capturing_ != 0;
  }

  // For calls that must hand something to the host.
  void refuse_capture() {
    if (capturing()) {
      fail(hipErrorStreamCaptureUnsupported, what_,
           " cannot return a value under graph capture; use its _into form");
    }
  }

 private:
  enum class state { queueing, queued, finished };

  static constexpr int watch_limit = 1 << 20;        // about half a millisecond
  static constexpr std::size_t few_counters = 2048;  // bytes that are not worth a loan and its memset

  workspace& space() {
    if (space_ == nullptr) {
      space_ = &workspace_cache::instance().lease(stream_, capturing(), what_);
      if (space_->spoiled) {
        clear(space_->counters);
        clear(space_->board);
      }
    }
    return *space_;
  }

  // At least `bytes` of one kind: borrowed if there is an allocator and they are more than `least_loan`. A
  // graph outlives any loan, so it always gets a workspace.
  [[gnu::noinline]] void* scratch(region workspace::* kind, region& borrowed, std::size_t bytes, bool zeroed,
                                  std::size_t least_loan = 0) {
    if (loans_.has_lender() && bytes > least_loan && !capturing()) {
      if (bytes > borrowed.bytes) {
        borrowed = {loans_.take(bytes), bytes};
        if (zeroed) clear(borrowed);
      }
      return borrowed.data;
    }
    region& memory = space().*kind;
    if (grew(memory, bytes) && zeroed) clear(memory);
    return memory.data;
  }

  bool grew(region& memory, std::size_t bytes, memory_kind kind = memory_kind::device) {
    if (bytes <= memory.bytes) return false;
    workspace_cache::instance().grow(*space_, memory, bytes, kind);
    return true;
  }

  // Under capture this becomes a node of the graph, so every replay starts clean although its tags are the
  // same.
  void clear(const region& memory) const {
    if (memory.bytes != 0) zero_bytes(memory.data, memory.bytes, stream_);
  }

  unsigned next_tag() {
    if (++space().tag == 0) {
      clear(space_->board);
      space_->tag = 1;
    }
    return space_->tag;
  }

  stream_t stream_;
  const char* what_;
  workspace* space_ = nullptr;
  loans loans_;
  region borrowed_bulk_, borrowed_counters_, borrowed_board_;
  int capturing_ = -1;
  state state_ = state::queueing;
};

#endif

}  // namespace backend
SURGE_NAMESPACE_END
