// The backend's 16-bit floats.
#pragma once

#include <surge/backend/config.h>

#if SURGE_BACKEND_AMD
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#elif SURGE_BACKEND_NVIDIA
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

namespace support {

#if SURGE_BACKEND_AMD
using half = __half;
using bfloat16 = hip_bfloat16;
#elif SURGE_BACKEND_NVIDIA
using half = __half;
using bfloat16 = __nv_bfloat16;
#else
using half = _Float16;
using bfloat16 = _Float16;  // the CPU has no other
#endif

}  // namespace support
