# Script: succeeds if building `target` in `build_dir` fails with the text named on the first line of `source`.

file(READ ${source} code)
if(NOT code MATCHES "^// error: ([^\n]+)")
  message(FATAL_ERROR "The first line of ${source} must be `// error: TEXT`")
endif()
set(expected "${CMAKE_MATCH_1}")

execute_process(COMMAND ${CMAKE_COMMAND} --build ${build_dir} --target ${target}
                RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
string(FIND "${output}" "${expected}" position)
if(status EQUAL 0)
  message(FATAL_ERROR "${source} compiled")
elseif(position EQUAL -1)
  message(NOTICE "${output}")
  message(FATAL_ERROR "${source} failed to compile, but without the text `${expected}`")
endif()
