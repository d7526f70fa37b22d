// What the harness needs of the device. It is independent of surge: gpu.cpp or cpu.cpp implements it.

#pragma once

#include <cstddef>
#include <string>

namespace bench::device {

// Names the device. Throws if the backend needs a GPU and there is none.
std::string describe();

void* allocate(std::size_t bytes);
void release(void* memory) noexcept;

// Waits for the default stream, on which all calls below are ordered.
void wait();

void set_bytes(void* memory, int byte, std::size_t bytes);
void copy(void* to, const void* from, std::size_t bytes);
void download(void* host, const void* from, std::size_t bytes);

// Fills `values` with random_value<T>(0), random_value<T>(1), ...
template <class T>
void generate(T* values, std::size_t size);

// The floors: the cheapest call, and the fastest read and copy of a multiple of 1 MiB.
void launch_nothing();
void stream_read(const void* from, std::size_t bytes);
void stream_copy(void* to, const void* from, std::size_t bytes);

// Device memory that only grows, and loses its contents when it does.
class buffer {
 public:
  buffer() = default;
  buffer(const buffer&) = delete;
  buffer& operator=(const buffer&) = delete;
  ~buffer() { release(data_); }

  void* reserve(std::size_t bytes) {
    if (bytes > capacity_) {
      release(data_);
      data_ = nullptr;
      capacity_ = 0;
      data_ = allocate(bytes);
      capacity_ = bytes;
    }
    return data_;
  }

  void* data() const { return data_; }

 private:
  void* data_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace bench::device
