// The types and constants of the HIP runtime, with HIP's values.
#pragma once

#include <cstddef>

#ifndef EMULATOR_WAVE
#define EMULATOR_WAVE 64
#endif
static_assert(EMULATOR_WAVE == 32 || EMULATOR_WAVE == 64, "EMULATOR_WAVE must be 32 or 64");

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
#define HIP_VERSION_MAJOR 5
#define HIP_VERSION_MINOR 2
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)

#define EMULATOR_ERRORS(X)                                                              \
  X(hipSuccess, 0, "no error")                                                          \
  X(hipErrorInvalidValue, 1, "invalid argument")                                        \
  X(hipErrorOutOfMemory, 2, "out of memory")                                            \
  X(hipErrorInvalidConfiguration, 9, "invalid launch configuration")                    \
  X(hipErrorInvalidPitchValue, 12, "invalid pitch")                                     \
  X(hipErrorInvalidMemcpyDirection, 21, "invalid copy direction")                       \
  X(hipErrorNoDevice, 100, "no device")                                                 \
  X(hipErrorInvalidDevice, 101, "invalid device")                                       \
  X(hipErrorInvalidHandle, 400, "invalid handle")                                       \
  X(hipErrorIllegalState, 401, "not possible in this state")                            \
  X(hipErrorNotReady, 600, "work is pending")                                           \
  X(hipErrorIllegalAddress, 700, "illegal memory access")                               \
  X(hipErrorLaunchOutOfResources, 701, "launch needs too many resources")               \
  X(hipErrorLaunchFailure, 719, "launch failed")                                        \
  X(hipErrorNotSupported, 801, "not supported")                                         \
  X(hipErrorStreamCaptureUnsupported, 900, "not permitted while a stream is capturing") \
  X(hipErrorStreamCaptureInvalidated, 901, "an earlier error spoiled the capture")      \
  X(hipErrorStreamCaptureMerge, 902, "two captures would merge")                        \
  X(hipErrorStreamCaptureUnmatched, 903, "the capture began on another stream")         \
  X(hipErrorStreamCaptureUnjoined, 904, "the capture has work that was not joined")     \
  X(hipErrorStreamCaptureIsolation, 905, "a capture would depend on uncaptured work")   \
  X(hipErrorStreamCaptureImplicit, 906, "the null stream would depend on a capture")    \
  X(hipErrorCapturedEvent, 907, "the event was recorded in a capture")                  \
  X(hipErrorStreamCaptureWrongThread, 908, "the capture began on another thread")       \
  X(hipErrorUnknown, 999, "unknown error")

#define EMULATOR_ENUMERATOR(name, value, text) name = (value),
enum hipError_t { EMULATOR_ERRORS(EMULATOR_ENUMERATOR) hipErrorMemoryAllocation = hipErrorOutOfMemory };
#undef EMULATOR_ENUMERATOR

enum hipMemcpyKind {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault
};

enum hipStreamCaptureMode {
  hipStreamCaptureModeGlobal,
  hipStreamCaptureModeThreadLocal,
  hipStreamCaptureModeRelaxed
};

enum hipStreamCaptureStatus {
  hipStreamCaptureStatusNone,
  hipStreamCaptureStatusActive,
  hipStreamCaptureStatusInvalidated
};

enum hipDeviceAttribute_t {
  hipDeviceAttributeL2CacheSize,
  hipDeviceAttributeManagedMemory,
  hipDeviceAttributeMaxGridDimX,
  hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeMaxThreadsPerBlock,
  hipDeviceAttributeMaxThreadsPerMultiProcessor,
  hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributeWarpSize
};

enum hipPointer_attribute { HIP_POINTER_ATTRIBUTE_BUFFER_ID = 7 };

struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];
  int gcnArch;
  int asicRevision;
  std::size_t totalGlobalMem;
  std::size_t sharedMemPerBlock;
  int l2CacheSize;
  int managedMemory;
  int maxGridSize[3];
  int maxThreadsPerBlock;
  int maxThreadsPerMultiProcessor;
  int multiProcessorCount;
  int warpSize;
};

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
};

using hipStream_t = struct ihipStream_t*;
using hipEvent_t = struct ihipEvent_t*;
using hipGraph_t = struct ihipGraph*;
using hipGraphExec_t = struct hipGraphExec*;
using hipGraphNode_t = struct hipGraphNode*;

#define hipStreamPerThread (reinterpret_cast<hipStream_t>(2))
#define hipStreamDefault 0x0
#define hipStreamNonBlocking 0x1
#define hipEventDefault 0x0
#define hipEventBlockingSync 0x1
#define hipEventDisableTiming 0x2
#define hipHostMallocDefault 0x0
#define hipHostMallocPortable 0x1
#define hipHostMallocMapped 0x2
#define hipHostMallocCoherent 0x40000000
#define hipHostMallocNonCoherent 0x80000000
#define hipMemAttachGlobal 0x1
