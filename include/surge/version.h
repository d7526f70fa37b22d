// The version of Thrust whose interface surge offers, so that a renamed `#if THRUST_VERSION >= ...` takes the
// branch that works. surge's own release is its CMake package's version.
#pragma once

#include <surge/backend/config.h>

#define SURGE_VERSION 300000
#define SURGE_MAJOR_VERSION (SURGE_VERSION / 100000)
#define SURGE_MINOR_VERSION (SURGE_VERSION / 100 % 1000)
#define SURGE_SUBMINOR_VERSION (SURGE_VERSION % 100)
#define SURGE_PATCH_NUMBER 0

#define SURGE_DEVICE_SYSTEM_CUDA 1
#define SURGE_DEVICE_SYSTEM_OMP 2
#define SURGE_DEVICE_SYSTEM_TBB 3
#define SURGE_DEVICE_SYSTEM_CPP 4
#define SURGE_DEVICE_SYSTEM_HIP 5
#define SURGE_HOST_SYSTEM_CPP 1
#define SURGE_HOST_SYSTEM_OMP 2
#define SURGE_HOST_SYSTEM_TBB 3

// They report the backend; SURGE_BACKEND chooses it. A build's own definitions are left alone.
#ifndef SURGE_DEVICE_SYSTEM
#define SURGE_DEVICE_SYSTEM                          \
  (SURGE_BACKEND_AMD      ? SURGE_DEVICE_SYSTEM_HIP  \
   : SURGE_BACKEND_NVIDIA ? SURGE_DEVICE_SYSTEM_CUDA \
                          : SURGE_DEVICE_SYSTEM_CPP)
#endif
#ifndef SURGE_HOST_SYSTEM
#define SURGE_HOST_SYSTEM SURGE_HOST_SYSTEM_CPP
#endif
