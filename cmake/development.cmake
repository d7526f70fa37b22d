# Settings for surge's own tests, examples and benchmarks. None of them reaches a project that uses surge.

option(SURGE_WERROR "Treat warnings in surge's own programs as errors" OFF)
set(SURGE_EMULATOR_WAVE "" CACHE STRING "64 or 32 runs the amd backend on the emulator in test/emulator")

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

if(SURGE_EMULATOR_WAVE)
  if(NOT SURGE_BUILD_TESTS)
    message(FATAL_ERROR "The emulator is part of the tests: SURGE_EMULATOR_WAVE needs SURGE_BUILD_TESTS")
  endif()
  set(SURGE_BACKEND amd)
endif()
surge_choose_backend(backend)

if(backend STREQUAL "nvidia")
  if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    # This machine's first card, or an H100 where there is none.
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE capability ERROR_QUIET)
    set(architecture 90)
    if(capability MATCHES "^([0-9]+)\\.([0-9])")
      set(architecture ${CMAKE_MATCH_1}${CMAKE_MATCH_2})
    endif()
    set(CMAKE_CUDA_ARCHITECTURES ${architecture} CACHE STRING "CUDA architectures" FORCE)
  endif()
  enable_language(CUDA)
endif()

add_library(surge_warnings INTERFACE)
set(warnings -Wall -Wextra -Wshadow -Wconversion)
if(SURGE_WERROR)
  list(APPEND warnings -Werror)
  target_compile_options(surge_warnings INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>)
endif()
list(JOIN warnings "," host_warnings)
target_compile_options(surge_warnings INTERFACE "$<$<COMPILE_LANGUAGE:CXX,HIP>:${warnings}>"
                                                "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${host_warnings}>")
# Clang's -Wconversion includes -Wsign-conversion and GCC's does not; both follow GCC here.
target_compile_options(surge_warnings INTERFACE $<$<COMPILE_LANGUAGE:CXX,HIP>:-Wno-sign-conversion>)

# Builds `target` with surge and the project's warnings. Its sources are device code, except those
# named plain_*.cpp or *_plain_test.cpp and those listed after PLAIN.
function(surge_configure_target target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" PLAIN)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    if(source IN_LIST arg_PLAIN OR source MATCHES "((^|/)plain_[^/]*|_plain_test)\\.cpp$")
      surge_plain_sources(${source})
    else()
      surge_device_sources(${source})
    endif()
  endforeach()
  target_link_libraries(${target} PRIVATE surge::surge surge_warnings)
  if(SURGE_EMULATOR_WAVE)
    target_link_libraries(${target} PRIVATE surge_emulator)
  endif()
endfunction()
