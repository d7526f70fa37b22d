# A project that uses surge from a SURGE_SOURCE folder, a SURGE_REPOSITORY or an installed package, with
# one plain C++ file and one device file.

cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
if(CMAKE_HIP_COMPILER)
  enable_language(HIP)
elseif(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
endif()

if(SURGE_SOURCE)
  add_subdirectory(${SURGE_SOURCE} surge)
elseif(SURGE_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(surge GIT_REPOSITORY ${SURGE_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(surge)
else()
  find_package(surge 0.1 REQUIRED)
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

# surge's headers raise no warning, even where they do not count as the system's.
set(warnings -Wall -Wextra -Wconversion -Wshadow -Werror)
list(JOIN warnings "," host_warnings)
target_compile_options(consumer PRIVATE "$<$<COMPILE_LANGUAGE:CXX,HIP>:${warnings}>"
                       "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings;-Xcompiler=${host_warnings}>")
set_target_properties(consumer PROPERTIES NO_SYSTEM_FROM_IMPORTED ON)
