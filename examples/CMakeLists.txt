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

# surge itself does not depend on MPI.
option(SURGE_BUILD_MPI_EXAMPLE "Build the example that needs MPI" OFF)
if(SURGE_BUILD_MPI_EXAMPLE)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  add_executable(distributed mpi/distributed.cpp)
  surge_configure_target(distributed)
  # MPI's own target carries options that only the C++ compiler understands.
  target_include_directories(distributed SYSTEM PRIVATE ${MPI_CXX_INCLUDE_DIRS})
  target_compile_definitions(distributed PRIVATE ${MPI_CXX_COMPILE_DEFINITIONS})
  target_link_libraries(distributed PRIVATE ${MPI_CXX_LIBRARIES})
  if(SURGE_BUILD_TESTS)
    add_test(NAME example.distributed
             COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 3 ${MPIEXEC_PREFLAGS} $<TARGET_FILE:distributed>)
    set_tests_properties(example.distributed PROPERTIES TIMEOUT 120)
  endif()
endif()
