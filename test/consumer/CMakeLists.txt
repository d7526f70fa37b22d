# A project that uses surge by the ROUTE given, with one plain C++ file and one device file.

cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
endif()

if(ROUTE STREQUAL "find_package")
  find_package(surge 0.1 REQUIRED)
elseif(ROUTE STREQUAL "add_subdirectory")
  add_subdirectory(${SURGE_SOURCE} surge)
else()
  include(FetchContent)
  FetchContent_Declare(surge URL ${SURGE_SOURCE})
  FetchContent_MakeAvailable(surge)
endif()

foreach(target surge_test surge_benchmark quickstart)
  if(TARGET ${target})
    message(FATAL_ERROR "surge added its own target ${target} to this project")
  endif()
endforeach()

add_executable(consumer main.cpp running_sums.cpp)
surge_plain_sources(main.cpp)
surge_device_sources(running_sums.cpp)
target_link_libraries(consumer PRIVATE surge::surge)
