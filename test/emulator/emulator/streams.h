// Streams as queues of work that runs only when something needs it to have finished.
#pragma once

#include <hip/hip_types.h>

#include <cstddef>
#include <utility>
#include <vector>

namespace emulator::detail {

// A counted reference to a function and its data, which a queue and any number of graphs may share.
// It stands in for std::function and std::shared_ptr, which cost every test file far more to compile.
class work {
 public:
  work() = default;

  template <class F>
  static work from(F function) {
    work result;
    result.body_ = new body_of<F>(std::move(function));
    return result;
  }

  work(const work& other) noexcept : body_(other.body_) {
    if (body_) ++body_->references;
  }
  work& operator=(work other) noexcept {
    std::swap(body_, other.body_);
    return *this;
  }
  ~work() {
    if (body_ && --body_->references == 0) delete body_;
  }

  void operator()() const {
    if (body_) body_->run();
  }

 private:
  struct body {
    virtual ~body() = default;
    virtual void run() const = 0;
    std::size_t references = 1;
  };

  template <class F>
  struct body_of final : body {
    explicit body_of(F&& f) : function(std::move(f)) {}
    void run() const override { function(); }
    F function;
  };

  body* body_ = nullptr;
};

struct stream;

// The point in a stream after its first `count` operations.
struct position {
  stream* queue = nullptr;
  std::size_t count = 0;
};

struct operation {
  work action;
  std::vector<position> after;
  bool held = false;  // Only a wait gets past it.
};

struct capture {
  std::size_t id;
  stream* origin;
  const void* thread;
  hipStreamCaptureMode mode;
  bool invalidated = false;
  std::vector<work> nodes = {};  // In the order of issue, which respects every dependency.
};

// The record of a stream outlives its handle, since events and other streams may refer to it.
struct stream {
  int device = 0;
  bool blocking = true;  // Whether it is ordered with the null stream.
  std::size_t queued = 0, finished = 0;
  std::vector<operation> operations = {};  // The last operations queued, among them all unfinished ones.
  capture* capturing = nullptr;
  std::vector<std::size_t> captured = {};  // The nodes that the stream's next captured node follows.

  position end() { return {this, queued}; }
  bool idle() const { return finished == queued; }
};

enum class urgency { query, wait };

// Runs what lies before `goal` and nothing else. False if a query comes upon a hold.
inline bool advance(position goal, urgency how) {
  stream* const s = goal.queue;
  while (s && s->finished < goal.count) {
    operation& next = s->operations[s->operations.size() - (s->queued - s->finished)];
    if (next.held && how == urgency::query) return false;
    for (const position dependency : next.after) {
      if (!advance(dependency, how)) return false;
    }
    next.action();
    if (++s->finished == s->queued) s->operations.clear();
  }
  return true;
}

}  // namespace emulator::detail
