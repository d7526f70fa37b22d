// How a file under ops/ defines an op, and how surge and its peers enter it.

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/case.h"
#include "harness/device.h"
#include "harness/dtype.h"
#include "harness/reference.h"

namespace bench {

// `axis_and_order` is an axis, for an op that also takes the case's axis order.
enum class arg_kind { none, axis, axis_and_order, step, permutation, integers };

enum class data_flow {
  input_to_output,
  output_only,
  in_place,          // the output starts as a copy of the input
  in_place_restored  // and is that again before every call, outside the timed region
};

enum class ranks { one, several, any };

// The cases that a contender takes: those of some ranks, or those that pass a test.
struct case_filter {
  case_filter(ranks wanted);
  case_filter(bool (*test)(const case_spec&)) : takes(test) {}

  std::function<bool(const case_spec&)> takes;
};

// Device memory. `output` has the size of the reference's result; cast it if its type differs.
template <class T>
struct operands {
  const case_spec& spec;
  const T* input;
  const T* input_end;
  T* output;
  std::size_t size;  // of the input
};

// The output of findmin: all indices, then all values.
template <class T>
struct found_output {
  explicit found_output(const operands<T>& x)
      : indices(reinterpret_cast<std::int64_t*>(x.output)),
        values(reinterpret_cast<T*>(indices + x.spec.along_axis().count)) {}

  std::int64_t* indices;
  T* values;
};

// One contender's call, ready to be timed.
struct trial {
  std::function<void()> call;
  bool needs_wait = false;
  std::shared_ptr<const void> value;             // the result, if the call brings it to the host
  std::function<void()> checked_call = nullptr;  // stands in for `call` in the check
};

// A call that returns at once; the harness times it together with the wait.
template <class Call>
trial enqueued(Call call) {
  return {call, true, nullptr};
}

// A call that writes the output and waits by itself.
template <class Call>
trial waiting(Call call) {
  return {call, false, nullptr};
}

// A call that returns the whole result as a value.
template <class Call>
trial returning(Call call) {
  const auto value = std::make_shared<decltype(call())>();
  return {[=] { *value = call(); }, false, value};
}

// A call that waits and returns new device memory. For the check, deliver(result) copies it to the output.
template <class Call, class Deliver>
trial allocating(Call call, Deliver deliver) {
  return {[=] { call(); }, false, nullptr, [=] { deliver(call()); }};
}

// An op for one element type.
struct operation {
  std::string name;
  std::string dtype;
  arg_kind arg;
  data_flow flow;
  std::size_t element_bytes;
  bool needs_host_input;
  std::function<void(void* input, std::size_t size)> generate;
  std::function<void(const case_spec&, const void* host_input, expectation&)> reference;
};

// One library's way to do an op for one element type.
struct contender {
  std::string name;
  std::string op;
  std::string dtype;
  case_filter shapes;
  std::function<trial(const case_spec&, const void* input, void* output)> prepare;
};

inline constexpr const char* surge_waiting = "surge";
inline constexpr const char* surge_nosync = "surge+nosync";
inline constexpr const char* surge_alloc = "surge+alloc";

inline bool is_surge(const std::string& name) {
  return name == surge_waiting || name == surge_nosync || name == surge_alloc;
}

void add(operation op);
void add(contender entry);

// The case's op. Throws std::invalid_argument, naming the cause, unless surge can run the case.
const operation& find_operation(const case_spec& spec);

std::vector<const contender*> find_contenders(const case_spec& spec);

// Whether surge enters the case on this backend.
bool is_supported(const case_spec& spec);

bool is_contender(const std::string& name);

// As a constant at namespace scope, defines an op by reference(spec, input, expectation), which takes the
// input as generated<T>, or as const T* to have it in host memory.
struct define {
  template <class... T, class Reference>
  define(const char* op, types<T...>, arg_kind arg, data_flow flow, Reference reference) {
    (add_one<T>(op, arg, flow, reference), ...);
  }

  template <class T, class Reference>
  static void add_one(const char* op, arg_kind arg, data_flow flow, Reference reference) {
    constexpr bool in_memory = std::is_invocable_v<Reference, const case_spec&, const T*, expectation&>;
    add(operation{op, dtype_name<T>, arg, flow, sizeof(T), in_memory,
                  [](void* input, std::size_t size) { device::generate(static_cast<T*>(input), size); },
                  [=](const case_spec& spec, [[maybe_unused]] const void* input, expectation& expected) {
                    if constexpr (in_memory) {
                      reference(spec, static_cast<const T*>(input), expected);
                    } else {
                      reference(spec, generated<T>(), expected);
                    }
                  }});
  }
};

// As a constant at namespace scope, enters a contender: prepare(operands) sets up and returns its trial.
struct enter {
  template <class... T, class Prepare>
  enter(const char* name, const char* op, types<T...>, const case_filter& shapes, Prepare prepare) {
    (add_one<T>(name, op, dtype_name<T>, shapes, prepare), ...);
  }

  template <class T, class Prepare>
  static void add_one(const char* name, const char* op, const std::string& dtype, const case_filter& shapes,
                      Prepare prepare) {
    add(contender{name, op, dtype, shapes, [=](const case_spec& spec, const void* input, void* output) {
                    const T* const first = static_cast<const T*>(input);
                    return prepare(
                        operands<T>{spec, first, first + spec.size, static_cast<T*>(output), spec.size});
                  }});
  }
};

// The function that mapreduce sums.
struct plus_one {
  template <class T>
  BENCH_HOST_DEVICE T operator()(T x) const {
    return x + 1;
  }
};

// The function that a 2-norm sums.
struct square {
  template <class T>
  BENCH_HOST_DEVICE T operator()(T x) const {
    return x * x;
  }
};

// The value that fill writes.
template <class T>
inline constexpr T fill_value = 1;

}  // namespace bench
