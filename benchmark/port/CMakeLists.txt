# surge beside the installed Thrust or rocThrust. These programs are slow to build and need a GPU.
if(backend STREQUAL "cpu" OR SURGE_EMULATOR_WAVE)
  message(FATAL_ERROR "SURGE_BUILD_THRUST_COMPARISON needs the amd or nvidia backend, and its Thrust")
endif()

# GCC warns inside CUB.
add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wno-maybe-uninitialized>)

add_executable(surge_beside_thrust main.cpp)
surge_configure_target(surge_beside_thrust)

file(GLOB cases CONFIGURE_DEPENDS *_cases.cpp)
foreach(library surge thrust)
  add_library(cases_by_${library} OBJECT ${cases})
  surge_configure_target(cases_by_${library})
  target_compile_definitions(cases_by_${library} PRIVATE LIBRARY=${library})
  target_link_libraries(surge_beside_thrust PRIVATE cases_by_${library})
endforeach()

if(SURGE_BUILD_TESTS)
  find_package(GTest REQUIRED)
  add_executable(interop_test interop_test.cpp)
  surge_configure_target(interop_test)
  target_link_libraries(interop_test PRIVATE GTest::gtest_main)
  add_test(NAME thrust.interop COMMAND interop_test)
  add_test(NAME thrust.differential COMMAND surge_beside_thrust check)
endif()
