// What the harness needs of the device. It is independent of surge: gpu.cpp or cpu.cpp implements it.

#pragma once

#include <bit>
#include <cstddef>
#include <string>

namespace bench::device {

// Names the device. Throws if the backend needs a GPU and there is none.
std::string describe();

void* allocate(std::size_t bytes);
void release(void* memory) noexcept;

// Host memory that downloads reach at full speed.
void* allocate_host(std::size_t bytes);
void release_host(void* memory) noexcept;

// Waits for the default stream, on which all calls below are ordered.
void wait();

void set_bytes(void* memory, int byte, std::size_t bytes);
void copy(void* to, const void* from, std::size_t bytes);
void download(void* host, const void* from, std::size_t bytes);

// On GPUs only, for the runtime as a peer: a copy that waits, a wait that polls, and the wait for every
// stream.
void upload(void* to, const void* host, std::size_t bytes);
void poll();
void wait_for_all();

// Fills `values` with random_value<T>(0), random_value<T>(1), ...
template <class T>
void generate(T* values, std::size_t size);

// Fills `mask` with is_marked(0, per_mille), is_marked(1, per_mille), ...
void generate_mask(bool* mask, std::size_t size, unsigned per_mille);

// The floors: the cheapest call, and the fastest read and copy of a multiple of 1 MiB.
void launch_nothing();
void stream_read(const void* from, std::size_t bytes);
void stream_copy(void* to, const void* from, std::size_t bytes);

// Memory that only grows, and loses its contents when it does.
template <auto Allocate, auto Release, bool Doubles = false>
class basic_buffer {
 public:
  basic_buffer() = default;
  basic_buffer(const basic_buffer&) = delete;
  basic_buffer& operator=(const basic_buffer&) = delete;
  ~basic_buffer() { Release(data_); }

  void* reserve(std::size_t bytes) {
    if (bytes > capacity_) {
      if (Doubles) bytes = std::bit_ceil(bytes);
      Release(data_);
      data_ = nullptr;
      capacity_ = 0;
      data_ = Allocate(bytes);
      capacity_ = bytes;
    }
    return data_;
  }

  void* data() const { return data_; }

 private:
  void* data_ = nullptr;
  std::size_t capacity_ = 0;
};

using buffer = basic_buffer<allocate, release>;
using host_buffer = basic_buffer<allocate_host, release_host, true>;  // pinning is slow, so it grows seldom

}  // namespace bench::device
