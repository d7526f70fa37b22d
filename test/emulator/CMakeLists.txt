# Linking surge_emulator makes the C++ compiler pose as the HIP compiler. See docs/emulator.md.
find_package(Boost REQUIRED COMPONENTS context)
find_package(Threads REQUIRED)

add_library(surge_emulator INTERFACE)
target_include_directories(surge_emulator INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(surge_emulator INTERFACE cxx_std_20)
target_compile_options(surge_emulator INTERFACE "SHELL:-include hip/hip_runtime.h")
target_compile_definitions(surge_emulator INTERFACE EMULATOR_WAVE=${SURGE_EMULATOR_WAVE})
target_link_libraries(surge_emulator INTERFACE Boost::context Threads::Threads)

add_executable(emulator_test emulator_test.cpp rocprim_test.cpp)
target_link_libraries(emulator_test PRIVATE surge_emulator GTest::gtest_main)
add_test(NAME emulator_test COMMAND emulator_test)
