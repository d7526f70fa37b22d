// Keys with their values, and the spare copy that sorts move them through.
#pragma once

#include <surge/backend/call.h>
#include <surge/detail/ordering.h>
#include <surge/kernel/map.h>

SURGE_NAMESPACE_BEGIN
namespace kernel {

template <class Keys, class Values>
struct keyed {
  Keys keys;
  Values values;
};

template <class Key, class Value>
class spare_buffers {
 public:
  spare_buffers(scratch_layout& layout, index_t count)
      : keys_(layout.add<detail::raw<Key>>(count)),
        values_(layout.add<detail::raw<Value>>(detail::has_values<Value> ? count : 0)) {}

  auto in(void* scratch) const {
    if constexpr (detail::has_values<Value>) {
      return keyed<detail::raw<Key>*, detail::raw<Value>*>{keys_.in(scratch), values_.in(scratch)};
    } else {
      return keyed<detail::raw<Key>*, detail::no_values>{keys_.in(scratch), {}};
    }
  }

 private:
  scratch_layout::array<detail::raw<Key>> keys_;
  scratch_layout::array<detail::raw<Value>> values_;
};

// Calls step(from, to, pass) for each pass, going from a to b and back in turn.
template <class A, class B, class Step>
void ping_pong(const A& a, const B& b, int passes, Step step) {
  for (int pass = 0; pass < passes; ++pass) {
    if (pass % 2 == 0) {
      step(a, b, pass);
    } else {
      step(b, a, pass);
    }
  }
}

template <class From, class To>
void copy_keyed(auto& call, const From& from, const To& to, index_t count) {
  map(call, from.keys, to.keys, count);
  if constexpr (detail::has_values<decltype(from.values)>) map(call, from.values, to.values, count);
}

}  // namespace kernel
SURGE_NAMESPACE_END
