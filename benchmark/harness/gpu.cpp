#include "harness/gpu.h"

#include "harness/device.h"
#include "harness/dtype.h"

namespace bench::device {
namespace {

constexpr unsigned block_size = 256;
constexpr unsigned reads_per_thread = 8;

#ifdef __CUDACC__
using properties = cudaDeviceProp;
auto pin(void** memory, std::size_t bytes) { return cudaMallocHost(memory, bytes); }
auto unpin(void* memory) { return cudaFreeHost(memory); }
#else
using properties = hipDeviceProp_t;
auto pin(void** memory, std::size_t bytes) { return hipHostMalloc(memory, bytes); }
auto unpin(void* memory) { return hipHostFree(memory); }
#endif

struct alignas(16) chunk {
  std::uint64_t low, high;
};

__device__ std::uint64_t read_sink;

__device__ std::size_t thread_index() { return std::size_t{blockIdx.x} * block_size + threadIdx.x; }

template <class T>
__global__ void generate_kernel(T* values, std::size_t size) {
  for (std::size_t i = thread_index(); i < size; i += std::size_t{gridDim.x} * block_size) {
    values[i] = random_value<T>(i);
  }
}

__global__ void mask_kernel(bool* mask, std::size_t size, unsigned per_mille) {
  for (std::size_t i = thread_index(); i < size; i += std::size_t{gridDim.x} * block_size)
    mask[i] = is_marked(i, per_mille);
}

__global__ void empty_kernel() {}

__global__ void read_kernel(const chunk* from) {
  from += std::size_t{blockIdx.x} * block_size * reads_per_thread + threadIdx.x;
  std::uint64_t bits = 0;
#pragma unroll
  for (unsigned i = 0; i < reads_per_thread; ++i) {
    const chunk loaded = from[i * block_size];
    bits += loaded.low ^ loaded.high;
  }
  if (bits == 1) read_sink = bits;  // keeps the loads alive, and almost never stores
}

__global__ void copy_kernel(chunk* to, const chunk* from) { to[thread_index()] = from[thread_index()]; }

unsigned blocks_for(std::size_t bytes, unsigned chunks_per_thread) {
  return static_cast<unsigned>(bytes / sizeof(chunk) / block_size / chunks_per_thread);
}

}  // namespace

std::string describe() {
  properties card{};
  const auto status = BENCH_GPU(GetDeviceProperties)(&card, 0);
  if (status != BENCH_GPU(Success)) {
    throw std::runtime_error(std::string("found no GPU (") + BENCH_GPU(GetErrorString)(status) +
                             "); the cpu preset builds a benchmark that needs none");
  }
  return card.name;
}

void* allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(BENCH_GPU(Malloc)(&memory, bytes));
  return memory;
}

void release(void* memory) noexcept { static_cast<void>(BENCH_GPU(Free)(memory)); }

void* allocate_host(std::size_t bytes) {
  void* memory = nullptr;
  check(pin(&memory, bytes));
  return memory;
}

void release_host(void* memory) noexcept { static_cast<void>(unpin(memory)); }

void wait() { check(BENCH_GPU(StreamSynchronize)(nullptr)); }

void set_bytes(void* memory, int byte, std::size_t bytes) {
  check(BENCH_GPU(MemsetAsync)(memory, byte, bytes, nullptr));
}

void copy(void* to, const void* from, std::size_t bytes) {
  check(BENCH_GPU(MemcpyAsync)(to, from, bytes, BENCH_GPU(MemcpyDefault), nullptr));
}

void download(void* host, const void* from, std::size_t bytes) {
  check(BENCH_GPU(Memcpy)(host, from, bytes, BENCH_GPU(MemcpyDeviceToHost)));
}

template <class T>
void generate(T* values, std::size_t size) {
  generate_kernel<<<4096, block_size>>>(values, size);
  check(BENCH_GPU(GetLastError)());
}
#define BENCH_INSTANTIATE(T, name) template void generate(T*, std::size_t);
BENCH_DTYPES(BENCH_INSTANTIATE)

void generate_mask(bool* mask, std::size_t size, unsigned per_mille) {
  mask_kernel<<<4096, block_size>>>(mask, size, per_mille);
  check(BENCH_GPU(GetLastError)());
}

void upload(void* to, const void* host, std::size_t bytes) {
  check(BENCH_GPU(MemcpyAsync)(to, host, bytes, BENCH_GPU(MemcpyHostToDevice), nullptr));
  wait();
}

void poll() {
  auto status = BENCH_GPU(ErrorNotReady);
  while (status == BENCH_GPU(ErrorNotReady)) status = BENCH_GPU(StreamQuery)(nullptr);
  check(status);
}

void wait_for_all() { check(BENCH_GPU(DeviceSynchronize)()); }

void launch_nothing() {
  empty_kernel<<<1, 1>>>();
  check(BENCH_GPU(GetLastError)());
}

void stream_read(const void* from, std::size_t bytes) {
  read_kernel<<<blocks_for(bytes, reads_per_thread), block_size>>>(static_cast<const chunk*>(from));
}

void stream_copy(void* to, const void* from, std::size_t bytes) {
  copy_kernel<<<blocks_for(bytes, 1), block_size>>>(static_cast<chunk*>(to), static_cast<const chunk*>(from));
}

}  // namespace bench::device
