find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

include(../cmake/embed.cmake)
include(../cmake/folders.cmake)

# All that it takes to run the arena, without the tests.
add_custom_target(program ALL)
add_dependencies(program arena_cli layer_check sdk_copy shipped_plugins)

# A folder may include only those before it in this list. Features may include all of them, but not
# each other.
set(layers
  base
  engine/plugin engine/plugin/suite engine/sim engine/contest
  engine/jail engine/jail/compile engine/jail/trusted
  engine/referee engine/admission engine/store engine/runner
  views views/pages
  common/cli common/archives common/person common/starters common/verification)

file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS *.cpp *.hpp)
set(check_layers "${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake")
add_custom_command(OUTPUT layers.checked
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${CMAKE_CURRENT_SOURCE_DIR}" "-DLAYERS=${layers}"
          -P "${check_layers}"
  COMMAND "${CMAKE_COMMAND}" -E touch layers.checked
  DEPENDS ${all_sources} "${check_layers}"
  COMMENT "Checking that each folder uses only the layers below it" VERBATIM)
add_custom_target(layer_check DEPENDS layers.checked)

# saved_text is compiled alone, so that only the programs that decode text load ICU.
arena_add_folder(base base FOR_WORKER descriptor words ALONE saved_text
  USES arena::sdk fmt::fmt PkgConfig::sodium PkgConfig::utf8proc Threads::Threads)
target_link_libraries(arena_base PRIVATE PkgConfig::icu)
target_include_directories(arena_base PUBLIC .)

add_subdirectory(engine)

arena_add_folder(views views USES arena_runner nlohmann_json::nlohmann_json)

find_package(CLI11 REQUIRED)
arena_add_folder(command_line common/cli LIGHT USES arena_views ALONE command_line)
target_link_libraries(arena_command_line PRIVATE CLI11::CLI11)
target_compile_definitions(arena_command_line PRIVATE ARENA_VERSION="${PROJECT_VERSION}")

if(ARENA_ENGINE_ONLY)
  set(features features/contest/feature.hpp)
else()
  file(GLOB features CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" features/*/feature.hpp)

  # Only features use these.
  arena_add_folder(pages views/pages USES arena_views)
  arena_embed_folder(arena_pages views/pages/web arena::views web_files)
  arena_embed_bundle(arena_pages views/pages/web report.js arena::views report_bundle)
  arena_embed_bundle(arena_pages views/pages/web own_games.js arena::views own_games_bundle)
  arena_add_folder(person common/person LIGHT USES arena_views)
  arena_add_folder(starters common/starters LIGHT USES arena_views)
  arena_add_folder(verification common/verification LIGHT USES arena_views)
  pkg_check_modules(archive REQUIRED IMPORTED_TARGET GLOBAL libarchive)
  arena_add_folder(archives common/archives LIGHT USES arena_admission PkgConfig::archive)
  arena_add_helper(unpack arena-unpack common/archives/unpack USES arena_jail PkgConfig::archive)
endif()

add_library(arena_features INTERFACE)
foreach(header IN LISTS features)
  cmake_path(GET header PARENT_PATH folder)
  add_subdirectory(${folder})
  string(APPEND feature_headers "#include \"${header}\"\n")
endforeach()
file(CONFIGURE OUTPUT generated/feature_headers.hpp CONTENT "${feature_headers}")

add_executable(arena_cli main.cpp)
target_include_directories(arena_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_definitions(arena_cli PRIVATE $<$<BOOL:${ARENA_ENGINE_ONLY}>:ARENA_ENGINE_ONLY>)
target_link_libraries(arena_cli PRIVATE arena_features)
# Of an inline function, the linker keeps the first copy for all. Options come before other objects.
get_property(optimised_objects GLOBAL PROPERTY arena_optimised_objects)
target_link_options(arena_cli PRIVATE ${optimised_objects})
set_target_properties(arena_cli PROPERTIES
  OUTPUT_NAME arena RUNTIME_OUTPUT_DIRECTORY "${ARENA_PROGRAM_DIR}")

# The program compiles against its own copy of the SDK, and writes starters from it.
file(GLOB_RECURSE sdk_files CONFIGURE_DEPENDS ../sdk/* ../plugins/games/*)
# In the command, so that a deleted file runs it again.
string(SHA1 sdk_listing "${sdk_files}")
add_custom_command(OUTPUT sdk.copied
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${ARENA_LIBRARY_DIR}/sdk"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory sdk "${ARENA_LIBRARY_DIR}/sdk"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory plugins/games "${ARENA_LIBRARY_DIR}/sdk/games"
  COMMAND "${CMAKE_COMMAND}" -E true ${sdk_listing}
  COMMAND "${CMAKE_COMMAND}" -E touch "${CMAKE_CURRENT_BINARY_DIR}/sdk.copied"
  DEPENDS ${sdk_files} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Copying the SDK" VERBATIM)
add_custom_target(sdk_copy DEPENDS sdk.copied)
