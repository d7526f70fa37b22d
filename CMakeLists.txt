cmake_minimum_required(VERSION 3.22)
project(surge VERSION 0.3.0 LANGUAGES CXX DESCRIPTION "Parallel algorithms for AMD and NVIDIA GPUs")

option(SURGE_BUILD_TESTS "Build surge's tests" ${PROJECT_IS_TOP_LEVEL})
option(SURGE_BUILD_EXAMPLES "Build surge's examples" ${PROJECT_IS_TOP_LEVEL})
option(SURGE_BUILD_BENCHMARKS "Build surge_benchmark" OFF)
option(SURGE_BUILD_THRUST_COMPARISON "Build the differential test and benchmark beside Thrust" OFF)
option(SURGE_INSTALL "Install surge's headers and CMake package" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/surge-backend.cmake)

add_library(surge INTERFACE)
add_library(surge::surge ALIAS surge)
target_include_directories(surge INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(SURGE_BUILD_TESTS OR SURGE_BUILD_EXAMPLES OR SURGE_BUILD_BENCHMARKS OR SURGE_BUILD_THRUST_COMPARISON)
  include(cmake/development.cmake)
endif()

# The backend is not exported: the installed package chooses one in each project that finds it.
add_library(surge_backend INTERFACE)
surge_attach_backend(surge_backend)
target_link_libraries(surge INTERFACE $<BUILD_INTERFACE:surge_backend>)

if(SURGE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
if(SURGE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(SURGE_BUILD_BENCHMARKS)
  add_subdirectory(benchmark)
endif()
if(SURGE_BUILD_THRUST_COMPARISON)
  add_subdirectory(benchmark/port)
endif()
if(SURGE_INSTALL)
  include(cmake/install.cmake)
endif()
