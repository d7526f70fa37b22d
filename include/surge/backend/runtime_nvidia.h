// The HIP runtime names that surge uses, spelled as CUDA's.
#pragma once

#include <cuda_runtime.h>

#include <surge/backend/config.h>

SURGE_NAMESPACE_BEGIN
namespace backend {

using hipError_t = cudaError_t;
using hipStream_t = cudaStream_t;
using hipEvent_t = cudaEvent_t;
using hipGraph_t = cudaGraph_t;
using hipGraphExec_t = cudaGraphExec_t;
using hipDeviceProp_t = cudaDeviceProp;
using hipStreamCaptureMode = cudaStreamCaptureMode;
using hipStreamCaptureStatus = cudaStreamCaptureStatus;

inline constexpr auto hipSuccess = cudaSuccess;
inline constexpr auto hipErrorNotReady = cudaErrorNotReady;
inline constexpr auto hipErrorOutOfMemory = cudaErrorMemoryAllocation;
inline constexpr auto hipErrorLaunchFailure = cudaErrorLaunchFailure;
inline constexpr auto hipErrorStreamCaptureUnsupported = cudaErrorStreamCaptureUnsupported;
inline constexpr auto hipMemcpyDefault = cudaMemcpyDefault;
inline constexpr auto hipDeviceAttributeMultiprocessorCount = cudaDevAttrMultiProcessorCount;
inline constexpr auto hipStreamCaptureModeGlobal = cudaStreamCaptureModeGlobal;
inline constexpr auto hipStreamCaptureModeRelaxed = cudaStreamCaptureModeRelaxed;
inline constexpr auto hipStreamCaptureStatusNone = cudaStreamCaptureStatusNone;
inline constexpr unsigned hipEventDisableTiming = cudaEventDisableTiming;
inline constexpr unsigned hipStreamNonBlocking = cudaStreamNonBlocking;
inline constexpr unsigned hipHostMallocCoherent = cudaHostAllocMapped;  // mapped memory is always coherent

#define SURGE_SPELL(hip_name, cuda_name) \
  template <class... Args>               \
  auto hip_name(Args... args) {          \
    return cuda_name(args...);           \
  }
#define SURGE_SPELL_ALIKE(name) SURGE_SPELL(hip##name, cuda##name)

SURGE_SPELL(hipHostMalloc, cudaHostAlloc)
SURGE_SPELL(hipHostFree, cudaFreeHost)
SURGE_SPELL_ALIKE(Malloc)
SURGE_SPELL_ALIKE(MallocManaged)
SURGE_SPELL_ALIKE(Free)
SURGE_SPELL_ALIKE(MemGetInfo)
SURGE_SPELL_ALIKE(MemcpyAsync)
SURGE_SPELL_ALIKE(MemsetAsync)
SURGE_SPELL_ALIKE(GetLastError)
SURGE_SPELL_ALIKE(PeekAtLastError)
SURGE_SPELL_ALIKE(GetErrorString)
SURGE_SPELL_ALIKE(GetDevice)
SURGE_SPELL_ALIKE(GetDeviceCount)
SURGE_SPELL_ALIKE(GetDeviceProperties)
SURGE_SPELL_ALIKE(DeviceGetAttribute)
SURGE_SPELL_ALIKE(DeviceSynchronize)
SURGE_SPELL_ALIKE(DeviceReset)
SURGE_SPELL_ALIKE(StreamCreateWithFlags)
SURGE_SPELL_ALIKE(StreamDestroy)
SURGE_SPELL_ALIKE(StreamSynchronize)
SURGE_SPELL_ALIKE(StreamQuery)
SURGE_SPELL_ALIKE(StreamWaitEvent)
SURGE_SPELL_ALIKE(StreamIsCapturing)
SURGE_SPELL_ALIKE(StreamBeginCapture)
SURGE_SPELL_ALIKE(StreamEndCapture)
SURGE_SPELL_ALIKE(ThreadExchangeStreamCaptureMode)
SURGE_SPELL_ALIKE(GraphInstantiate)
SURGE_SPELL_ALIKE(GraphLaunch)
SURGE_SPELL_ALIKE(GraphDestroy)
SURGE_SPELL_ALIKE(GraphExecDestroy)
SURGE_SPELL_ALIKE(EventCreateWithFlags)
SURGE_SPELL_ALIKE(EventRecord)
SURGE_SPELL_ALIKE(EventQuery)
SURGE_SPELL_ALIKE(EventSynchronize)
SURGE_SPELL_ALIKE(EventDestroy)

#undef SURGE_SPELL_ALIKE
#undef SURGE_SPELL

// CUDA has this in the driver only, which the runtime finds without a program linking it.
inline constexpr int HIP_POINTER_ATTRIBUTE_BUFFER_ID = 7;
inline hipError_t hipPointerGetAttribute(void* value, int attribute, void* address) {
  static const auto query = [] {
    void* found = nullptr;
    cudaGetDriverEntryPointByVersion("cuPointerGetAttribute", &found, 12000, cudaEnableDefault);
    return reinterpret_cast<int (*)(void*, int, void*)>(found);
  }();
  return query != nullptr && query(value, attribute, address) == 0 ? cudaSuccess
                                                                   : cudaErrorInvalidDevicePointer;
}

}  // namespace backend
SURGE_NAMESPACE_END
