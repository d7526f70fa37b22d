// What a primitive may be given in place of a call, to change how its kernels start.
#pragma once

#include <surge/backend/launch.h>
#include <surge/backend/scratch_stack.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

template <class Call>
struct stand_in {
  Call& call;

  const char* what() const { return call.what(); }
  int processors() const { return call.processors(); }
  auto* counters(index_t count) { return call.counters(count); }
  auto fresh_board(index_t words) { return call.fresh_board(words); }
};

// Chains the kernels.
template <class Call>
struct chain : stand_in<Call> {
  bool overlaps;

  template <class Body>
  void launch(index_t blocks, const Body& body) {
    this->call.launch(blocks, chained<Body>{body, overlaps});
  }
};

// Takes scratch from a stack, and starts nothing while that measures.
template <class Call>
struct stage_of : stand_in<Call> {
  scratch_stack scratch;

  template <class T>
  T* bulk_array(index_t count) {
    return scratch.take<T>(count);
  }
  template <class Body>
  void launch(index_t blocks, const Body& body) {
    if (!scratch.measures()) this->call.launch(blocks, body);
  }
};

}  // namespace backend
SURGE_NAMESPACE_END
