// What the emulator's own tests share.
#pragma once

#include <emulator/control.h>
#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <vector>

#define EXPECT_HIP(call) EXPECT_EQ(call, hipSuccess)

// An array in device memory.
template <class T>
class buffer {
 public:
  explicit buffer(std::size_t size) : size_(size) { EXPECT_HIP(hipMalloc(&data_, size * sizeof(T))); }
  explicit buffer(const std::vector<T>& values) : buffer(values.size()) {
    EXPECT_HIP(hipMemcpy(data_, values.data(), size_ * sizeof(T), hipMemcpyHostToDevice));
  }
  buffer(const buffer&) = delete;
  buffer& operator=(const buffer&) = delete;
  ~buffer() { EXPECT_HIP(hipFree(data_)); }

  T* data() const { return data_; }

  std::vector<T> read() const {
    std::vector<T> values(size_);
    EXPECT_HIP(hipMemcpy(values.data(), data_, size_ * sizeof(T), hipMemcpyDeviceToHost));
    return values;
  }

 private:
  T* data_ = nullptr;
  std::size_t size_;
};

// Runs a test under each schedule.
class every_schedule : public testing::TestWithParam<emulator::schedule> {
 protected:
  void SetUp() override { emulator::set_schedule(GetParam()); }
  void TearDown() override { emulator::set_schedule(emulator::schedule::forward); }
};

#define INSTANTIATE_FOR_EVERY_SCHEDULE(suite)                                   \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(emulator::all_schedules), \
                           [](const auto& test) { return emulator::name(test.param); })
