# Two shared libraries of one source, for different lists of cards. Nothing is inlined, so each
# may end up running any part of the other.

foreach(library first second)
  add_library(${library}_sorter MODULE sorter.cpp)
  surge_configure_target(${library}_sorter)
  target_compile_definitions(${library}_sorter PRIVATE SURGE_ROCPRIM_SORT=0)
  target_compile_options(${library}_sorter PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-inline>
                                                   $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-fno-inline>)
endforeach()
if(backend STREQUAL "nvidia")
  set_target_properties(second_sorter PROPERTIES CUDA_ARCHITECTURES 75-virtual)
elseif(backend STREQUAL "amd")
  target_compile_options(second_sorter PRIVATE --offload-arch=gfx906)
endif()

add_executable(load_sorters main.cpp)
surge_configure_target(load_sorters PLAIN main.cpp)
target_link_libraries(load_sorters PRIVATE ${CMAKE_DL_LIBS})
add_test(NAME libraries.in_order COMMAND load_sorters $<TARGET_FILE:first_sorter> $<TARGET_FILE:second_sorter>)
add_test(NAME libraries.reversed COMMAND load_sorters $<TARGET_FILE:second_sorter> $<TARGET_FILE:first_sorter>)
