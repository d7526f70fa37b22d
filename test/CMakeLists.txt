# Tests labelled `build` exercise the compiler and CMake, and pass without a GPU on every backend.

find_package(GTest REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/merge-tests.cmake)

if(SURGE_EMULATOR_WAVE)
  add_subdirectory(emulator)
  target_link_libraries(emulator_test PRIVATE surge_warnings)
endif()

# Adds a GoogleTest program: surge_add_test(name file... [PLAIN file...] [SCHEDULES name...]). The emulator runs it
# once in each schedule.
function(surge_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PLAIN;SCHEDULES")
  if(NOT arg_SCHEDULES)
    set(arg_SCHEDULES forward reversed shuffled interleaved)
  endif()
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS} ${arg_PLAIN})
  surge_configure_target(${name} PLAIN ${arg_PLAIN})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE GTest::gtest_main)
  if(backend STREQUAL "amd" AND CMAKE_CXX_COMPILER_ID MATCHES "Clang"
     AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    target_compile_options(${name} PRIVATE "SHELL:-include \"${PROJECT_SOURCE_DIR}/cmake/clang15-gtest.h\"")
  endif()
  if(SURGE_EMULATOR_WAVE)
    foreach(schedule IN LISTS arg_SCHEDULES)
      add_test(NAME ${name}.${schedule} COMMAND ${name})
      set_tests_properties(${name}.${schedule} PROPERTIES ENVIRONMENT EMULATOR_SCHEDULE=${schedule})
    endforeach()
  else()
    add_test(NAME ${name} COMMAND ${name})
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
if(sources)
  surge_merge_tests(sources surge_test)
  surge_add_test(surge_test ${sources})
  # rocPRIM's sorts are slow to compile; configured/rocprim_route_test.cpp covers those routes.
  target_compile_definitions(surge_test PRIVATE SURGE_ROCPRIM_SORT=0)
  if(backend STREQUAL "cpu")
    target_precompile_headers(surge_test PRIVATE <gtest/gtest.h>)
  endif()
endif()

# Each of these sets SURGE_ macros of its own, so it cannot share a program with other files.
file(GLOB sources CONFIGURE_DEPENDS configured/*_test.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  surge_add_test(${name} ${source})
endforeach()

# surge inside a program. Only primitives.cpp has kernels. On NVIDIA each thread has its own default stream.
if(NOT backend STREQUAL "cpu")
  file(GLOB sources CONFIGURE_DEPENDS application/*_test.cpp)
  surge_merge_tests(sources application_test)
  surge_add_test(application_test primitives/primitives.cpp PLAIN ${sources} SCHEDULES interleaved)
  target_include_directories(application_test PRIVATE application)
  target_compile_definitions(application_test PRIVATE SURGE_ROCPRIM_SORT=0 CUDA_API_PER_THREAD_DEFAULT_STREAM=1)
  if(SURGE_EMULATOR_WAVE EQUAL 32 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # ThreadSanitizer watches surge's host state. It cannot follow calls across fibers, and the failures have one thread.
    set(sanitize -fsanitize=thread,undefined -fno-sanitize-recover=all)
    target_compile_options(application_test PRIVATE ${sanitize} --param=tsan-instrument-func-entry-exit=0 -Wno-tsan)
    target_link_options(application_test PRIVATE ${sanitize})
    set_property(TEST application_test.interleaved APPEND PROPERTY ENVIRONMENT GTEST_FILTER=-Failures.OfEvery*)
  endif()
endif()

# Each of these must fail to compile with the text on its first line: `// error: TEXT`.
file(GLOB sources CONFIGURE_DEPENDS must_not_compile/*.cpp)
if(NOT backend STREQUAL "nvidia")
  list(FILTER sources EXCLUDE REGEX "/nvidia_[^/]*$")
endif()
if(backend STREQUAL "cpu" OR SURGE_EMULATOR_WAVE)
  list(FILTER sources EXCLUDE REGEX "/plain_[^/]*$")
endif()
foreach(source IN LISTS sources)
  cmake_path(GET source STEM stem)
  set(name must_not_compile.${stem})
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
  surge_configure_target(${name})
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -Dbuild_dir=${CMAKE_BINARY_DIR} -Dtarget=${name}
                                -Dsource=${source} -P ${PROJECT_SOURCE_DIR}/cmake/expect-error.cmake)
  set_tests_properties(${name} PROPERTIES LABELS build RESOURCE_LOCK build_dir)
endforeach()

if(NOT SURGE_EMULATOR_WAVE)
  add_subdirectory(libraries)

  set(routes installed archive git)
  set(options -G${CMAKE_GENERATOR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
  if(backend STREQUAL "nvidia")
    list(GET CMAKE_CUDA_ARCHITECTURES 0 architecture)
    list(APPEND options -DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER} -DCMAKE_CUDA_ARCHITECTURES=${architecture})
  elseif(backend STREQUAL "amd" AND CMAKE_HIP_ARCHITECTURES)
    list(GET CMAKE_HIP_ARCHITECTURES 0 architecture)
    list(APPEND options -DCMAKE_HIP_ARCHITECTURES=${architecture})
  elseif(backend STREQUAL "cpu")
    list(APPEND routes subdirectory)
  endif()
  foreach(route IN LISTS routes)
    add_test(NAME consumer.${route}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consumer/check ${route} ${backend} ${options})
    set_tests_properties(consumer.${route} PROPERTIES LABELS build ENVIRONMENT "CMAKE=${CMAKE_COMMAND};CPACK=${CMAKE_CPACK_COMMAND}")
  endforeach()
endif()

add_subdirectory(manual)

if(backend STREQUAL "cpu")
  add_test(NAME rename COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/rename/check ${CMAKE_CXX_COMPILER})
endif()

# Build this target to check that each public header compiles alone.
file(GLOB_RECURSE headers RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.h)
list(FILTER headers EXCLUDE REGEX "^surge/(backend|core|detail|host|kernel)/")
add_library(each_header OBJECT EXCLUDE_FROM_ALL)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <@header@>\n" @ONLY)
  target_sources(each_header PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp)
endforeach()
surge_configure_target(each_header)
