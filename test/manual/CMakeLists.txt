# Compiles and runs the C++ samples of the README and docs/. They are sized for a real device and slow to compile
# for one, so only the CPU backend builds them unasked.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT samples.cpp DEPENDS extract.awk ${pages} VERBATIM
                   COMMAND awk -f ${CMAKE_CURRENT_SOURCE_DIR}/extract.awk ${pages} > samples.cpp)
add_executable(manual_samples ${CMAKE_CURRENT_BINARY_DIR}/samples.cpp)
surge_device_sources(${CMAKE_CURRENT_BINARY_DIR}/samples.cpp)
target_include_directories(manual_samples PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(manual_samples PRIVATE surge::surge)

if(backend STREQUAL "cpu")
  add_test(NAME manual_samples COMMAND manual_samples)
  add_test(NAME manual_pages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check)
  target_compile_options(manual_samples PRIVATE -O0)
  find_path(SURGE_THRUST_INCLUDE_DIR thrust/version.h PATHS /usr/local/cuda/include PATH_SUFFIXES cccl)
  if(SURGE_THRUST_INCLUDE_DIR)
    target_include_directories(manual_samples SYSTEM PRIVATE ${SURGE_THRUST_INCLUDE_DIR})
    target_compile_definitions(manual_samples PRIVATE WITH_THRUST THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)
  endif()
else()
  set_target_properties(manual_samples PROPERTIES EXCLUDE_FROM_ALL ON)
  target_compile_definitions(manual_samples PRIVATE WITH_THRUST=$<STREQUAL:${backend},nvidia>)
endif()
