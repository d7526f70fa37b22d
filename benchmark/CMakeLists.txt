if(SURGE_EMULATOR_WAVE)
  message(FATAL_ERROR "The emulator's speed means nothing: build the benchmark for a real backend")
endif()
find_package(benchmark 1.7 REQUIRED)

# The list is compiled in, so that the program runs anywhere.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cases.csv)
file(READ cases.csv cases)
file(CONFIGURE OUTPUT cases.inc CONTENT "R\"csv(@cases@)csv\"\n" @ONLY)

# Only the ops include surge's headers, so a change to surge recompiles nothing else.
file(GLOB device_sources CONFIGURE_DEPENDS ops/*.cpp)
set(plain_sources harness/case.cpp harness/main.cpp harness/options.cpp harness/peer_times.cpp
                  harness/random_shapes.cpp harness/reference.cpp harness/registry.cpp harness/runner.cpp
                  harness/summary.cpp)
set(libraries benchmark::benchmark)

if(backend STREQUAL "nvidia")
  find_package(CUDAToolkit REQUIRED QUIET)
  list(APPEND device_sources harness/gpu.cpp peers/cub.cpp peers/cub_lines.cpp peers/cub_ragged.cpp
                             peers/cub_sort.cpp peers/thrust.cpp peers/thrust_programs.cpp)
  list(APPEND plain_sources peers/cublas.cpp peers/curand.cpp peers/memcpy.cpp)
  list(APPEND libraries CUDA::cublas CUDA::curand)
elseif(backend STREQUAL "amd")
  list(APPEND device_sources harness/gpu.cpp peers/rocprim.cpp)
  list(APPEND plain_sources peers/memcpy.cpp)
  if(EXISTS ${SURGE_ROCPRIM_INCLUDE_DIR}/thrust/system/hip/execution_policy.h)
    list(APPEND device_sources peers/thrust.cpp peers/thrust_programs.cpp)
  else()
    message(STATUS "surge: rocThrust is not installed, so the benchmark leaves it out")
  endif()
else()
  list(APPEND plain_sources harness/cpu.cpp peers/std.cpp)
endif()

add_executable(surge_benchmark ${device_sources} ${plain_sources})
surge_configure_target(surge_benchmark PLAIN ${plain_sources})
target_include_directories(surge_benchmark PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(surge_benchmark PRIVATE ${libraries})

# A shared Google Benchmark is placed beside the program, and found there on a machine that lacks it.
get_target_property(benchmark_type benchmark::benchmark TYPE)
if(benchmark_type STREQUAL "SHARED_LIBRARY")
  set_target_properties(surge_benchmark PROPERTIES BUILD_RPATH $ORIGIN)
  add_custom_command(TARGET surge_benchmark POST_BUILD
                     COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_SONAME_FILE:benchmark::benchmark>
                             $<TARGET_FILE_DIR:surge_benchmark>)
endif()

if(SURGE_BUILD_TESTS)
  # Every op at an odd size; the program checks each result and fails if one is wrong.
  set(tiny_cases reduce,f32,1001,0 mapreduce,i64,1001,0 norm,f64,1001,0 norm_step,f32,1001,3 scan,f32,1001,-1
                 findmin,f32,1001,0 reverse,f32,1001,0 reverse_inplace,f32,1001,0 sort,u64,1001,0
                 sort,f32-zipf,1001,0 sort,f32,3x37x5,1 argsort,f32,7x143,0 sort_by,f32,1001,0 topk,f32,7x143,5
                 sort_records,f64,501x2,
                 copy,f32,7x143, fill,f32,7x143, permute,f32,7x143,1:0 permute,f32,3x5x7x9,3:1:0:2
                 mapreduce,i64,3x1031,0 scan,i64,131x7,1 reverse_inplace,f32,7x143,1
                 findall,bool,70001,10 findall,i64,1001 compress,f32,70001 findfirst,bool,1001 findfirst,i64,1001
                 findnone,f32,1001 rand,f32,10001 rand_new,i64,10001 randn,f32,10001 randn_new,f32,10001
                 construct,f32,7x143 upload,f32,1001 download,f32,1001 scalars,f32,3 launch,f32,1
                 indexing,f32,7x300 indexing_checked,f32,7x300 kernel_rand,f32,7x300 add,f32,1x2x7x300
                 add_slices,f32,3x2x7x300 segment_reduce,f32,10001,0:9 segment_scan,f32,10001,1:999:1
                 segment_sort,f32,10001,1:7:2 histogram,f32,1001,100:64 cell_list,f32,1001x4
                 conjugate_gradient,f32,1001)
  foreach(op reduce norm findmin scan reverse)
    list(APPEND tiny_cases ${op},f32,3x37x5,1 ${op},f32,3x37x5,0,1:2:0)
  endforeach()
  list(TRANSFORM tiny_cases PREPEND --case=)
  add_test(NAME benchmark.tiny_cases COMMAND surge_benchmark ${tiny_cases})

  set(times ${CMAKE_CURRENT_BINARY_DIR}/times)
  file(WRITE ${times}.csv "name,peer,microseconds\r\narray/copy,torch,0.001\r\n")
  file(WRITE ${times}-bad.csv "array/copy,torch,15.5\narray/copy,jax,fast\n")
  add_test(NAME benchmark.peer_times
           COMMAND surge_benchmark --benchmark_filter=^array/copy/ --peer-times=${times}.csv --csv=${times}-out.csv)
  set_tests_properties(benchmark.peer_times PROPERTIES PASS_REGULAR_EXPRESSION "torch.*slower: array/copy")

  function(expect_refusal name option message)
    add_test(NAME benchmark.refuses_${name} COMMAND surge_benchmark ${option})
    set_tests_properties(benchmark.refuses_${name} PROPERTIES LABELS build PASS_REGULAR_EXPRESSION ${message})
  endfunction()
  expect_refusal(op --case=sum,f32,8,0 "unknown op 'sum'")
  expect_refusal(dtype --case=norm,u32,8,0 "norm has no dtype 'u32'")
  expect_refusal(shape --case=scan,f32,8y2,0 "shape '8y2' is not")
  expect_refusal(overflow --case=scan,f32,4294967296x4294967296,0 "too many elements")
  expect_refusal(axis --case=scan,f32,8,1 "axis 1 is out of range")
  expect_refusal(order --case=scan,f32,8x2,1,1:1 "'1:1' is not a permutation")
  expect_refusal(step --case=norm_step,f32,8,0 "one positive step")
  expect_refusal(count --random-shapes=0 "takes an integer from 1")
  expect_refusal(peer_times --peer-times=${times}-bad.csv "line 2: 'fast' is not")

  if(backend STREQUAL "cpu")
    add_test(NAME benchmark.compare COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-compare $<TARGET_FILE:surge_benchmark>)
  endif()
endif()
