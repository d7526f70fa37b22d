#include <benchmark/benchmark.h>

#include <cstring>
#include <new>

#include "harness/device.h"
#include "harness/dtype.h"

namespace bench::device {

std::string describe() { return "one CPU core (this build uses no GPU)"; }

void* allocate(std::size_t bytes) { return ::operator new(bytes); }

void release(void* memory) noexcept { ::operator delete(memory); }

void* allocate_host(std::size_t bytes) { return allocate(bytes); }

void release_host(void* memory) noexcept { release(memory); }

void wait() {}

void set_bytes(void* memory, int byte, std::size_t bytes) { std::memset(memory, byte, bytes); }

void copy(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }

void download(void* host, const void* from, std::size_t bytes) { copy(host, from, bytes); }

template <class T>
void generate(T* values, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) values[i] = random_value<T>(i);
}
#define BENCH_INSTANTIATE(T, name) template void generate(T*, std::size_t);
BENCH_DTYPES(BENCH_INSTANTIATE)

void generate_mask(bool* mask, std::size_t size, unsigned per_mille) {
  for (std::size_t i = 0; i < size; ++i) mask[i] = is_marked(i, per_mille);
}

void launch_nothing() {}

void stream_read(const void* from, std::size_t bytes) {
  // One core reads fastest from several places at once.
  constexpr std::size_t cache_line = 64;
  constexpr std::size_t streams = 4;
  const auto* const memory = static_cast<const unsigned char*>(from);
  const std::size_t part = bytes / streams;
  unsigned sum = 0;
  for (std::size_t i = 0; i < part; i += cache_line) {
    for (std::size_t stream = 0; stream < streams; ++stream) sum += memory[stream * part + i];
  }
  benchmark::DoNotOptimize(sum);
}

void stream_copy(void* to, const void* from, std::size_t bytes) {
  for (std::size_t i = 0; i < bytes / sizeof(std::uint64_t); ++i) {
    static_cast<std::uint64_t*>(to)[i] = static_cast<const std::uint64_t*>(from)[i];
  }
}

}  // namespace bench::device
