# What `cmake --install` installs. The folders are fixed, and not those of GNUInstallDirs, because
# each part finds the others by a relative path.

# Beside lib/arena, so that find_package works on a build as it does on an installation.
set(package_dir "${PROJECT_BINARY_DIR}/lib/cmake/arena")
configure_file(arena-config.cmake "${package_dir}/arena-config.cmake" COPYONLY)
include(CMakePackageConfigHelpers)
write_basic_package_version_file("${package_dir}/arena-config-version.cmake"
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
configure_file(arena.pc.in arena.pc @ONLY)

# The manual and the completion both come from the program's own --help.
set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(grammar "${ARENA_LIBRARY_DIR}/grammar.tsv")
add_custom_command(OUTPUT "${grammar}" arena.1
  COMMAND "${here}/grammar.sh" ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:arena_cli>
          > "${grammar}"
  COMMAND awk -v version=${PROJECT_VERSION} -f "${here}/manual.awk" "${grammar}" > arena.1
  DEPENDS arena_cli grammar.sh manual.awk
  COMMENT "Writing the manual" VERBATIM)
add_custom_target(manual DEPENDS arena.1)
add_dependencies(program manual)
configure_file(completion/arena-complete "${ARENA_LIBRARY_DIR}/arena-complete" COPYONLY)

# Stated, so that the builder's umask does not decide who can use the installation.
set(for_all_to_run OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
  WORLD_EXECUTE)
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${for_all_to_run})

install(TARGETS arena_cli DESTINATION bin)
install(DIRECTORY "${ARENA_LIBRARY_DIR}" DESTINATION lib
  REGEX "/lib/arena/([^/.]+|sdk/autograder/.+)$" PERMISSIONS ${for_all_to_run})
install(DIRECTORY ../sdk/include/arena DESTINATION include)
install(DIRECTORY "${package_dir}" DESTINATION lib/cmake)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/arena.pc" DESTINATION share/pkgconfig)

install(FILES "${CMAKE_CURRENT_BINARY_DIR}/arena.1" DESTINATION share/man/man1)
install(FILES completion/arena.bash DESTINATION share/bash-completion/completions RENAME arena)
install(FILES completion/arena.zsh DESTINATION share/zsh/site-functions RENAME _arena)
install(FILES completion/arena.fish DESTINATION share/fish/vendor_completions.d)

install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/arena)
# The pages link to the SDK's headers.
file(CREATE_LINK ../../../lib/arena/sdk "${CMAKE_CURRENT_BINARY_DIR}/sdk" SYMBOLIC)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sdk" DESTINATION share/doc/arena)
install(DIRECTORY ../docs ../examples DESTINATION share/doc/arena
  REGEX "/examples/.+/(build|results)$" EXCLUDE
  REGEX "\\.sh$" PERMISSIONS ${for_all_to_run})
