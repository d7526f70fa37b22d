# Installs the headers and a relocatable package that is the same for every backend.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/surge)
write_basic_package_version_file(surge-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/surge TYPE INCLUDE)
install(FILES include/surge_tuning.h TYPE INCLUDE OPTIONAL)
install(TARGETS surge EXPORT surge-targets)
install(EXPORT surge-targets NAMESPACE surge:: DESTINATION ${package_dir})
install(FILES cmake/surge-config.cmake cmake/surge-backend.cmake ${PROJECT_BINARY_DIR}/surge-config-version.cmake
        DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME surge-${PROJECT_VERSION})
  include(CPack)
endif()
