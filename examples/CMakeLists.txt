# The kernels are the same at either wave width, and slow to compile for a GPU, so by default only two builds
# have more than the quickstart.
set(all_by_default OFF)
if(backend STREQUAL "cpu" OR SURGE_EMULATOR_WAVE EQUAL 32)
  set(all_by_default ON)
endif()
option(SURGE_BUILD_ALL_EXAMPLES "Build every example, not only the quickstart" ${all_by_default})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  surge_configure_target(${name})
  # The quickstart is sized for a real device, so the emulator only compiles it, and only on request.
  if((name STREQUAL "quickstart" AND SURGE_EMULATOR_WAVE)
     OR (NOT name STREQUAL "quickstart" AND NOT SURGE_BUILD_ALL_EXAMPLES))
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  elseif(SURGE_BUILD_TESTS)
    add_test(NAME example.${name} COMMAND ${name})
  endif()
  if(SURGE_EMULATOR_WAVE)
    target_compile_options(${name} PRIVATE -O0)
  endif()
endforeach()
