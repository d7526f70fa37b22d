// The element types besides int. The files of this folder are compiled for each, named by ELEMENT.
#pragma once

#include <cstdint>

#ifdef __CUDACC__
#include <cuda_fp16.h>
#else
#include <hip/hip_fp16.h>
#endif

#include HEADER(complex.h)

namespace port {

// Its first word is its key.
template <int Words>
struct record {
  int words[Words];

  record() = default;
  __host__ __device__ explicit record(int key) : words{key} { words[Words - 1] = key & 3; }
  __host__ __device__ explicit operator int() const { return words[0]; }

  __host__ __device__ bool operator==(const record& other) const { return words[0] == other.words[0]; }
  __host__ __device__ bool operator<(const record& other) const { return words[0] < other.words[0]; }
  __host__ __device__ record operator+(record other) const {
    for (int i = 0; i < Words; ++i)
      other.words[i] = static_cast<int>(static_cast<unsigned>(other.words[i]) + words[i]);
    return other;
  }
};

using u8 = std::uint8_t;
using f16 = __half;
using i64 = std::int64_t;
using record12 = record<3>;
using record32 = record<8>;

namespace {
using c128 = LIBRARY::complex<double>;
}

}  // namespace port
