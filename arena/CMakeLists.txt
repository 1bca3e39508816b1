find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET GLOBAL libarchive)
pkg_check_modules(curl REQUIRED libcurl)  # its headers; `arena submit` loads the library
pkg_check_modules(dw REQUIRED IMPORTED_TARGET libdw)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

include(../cmake/embed.cmake)

# A folder may include only those before it in this list.
set(layers base plugin suite sim contest sandbox compile trusted referee admission starter store run
  classroom report serve cli)

# Little time is spent in these, so they are optimised lightly, which is quicker to compile.
set(light_layers starter classroom serve cli)

# What the worker uses of the layers. It is joined apart from the rest, so that the worker links no
# other sources, nor their libraries.
set(worker_layers base plugin sandbox)
set(worker_uses
  base/descriptor base/words plugin/bot plugin/briefing plugin/game_table plugin/history
  plugin/library plugin/loaded_object plugin/parameters plugin/runtime_state plugin/seat
  plugin/thread_state sandbox/handover sandbox/landlock sandbox/privileges sandbox/wire)
list(TRANSFORM worker_uses APPEND .cpp)

file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS *.cpp *.hpp)
set(check_layers "${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake")
add_custom_command(OUTPUT layers.checked
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${CMAKE_CURRENT_SOURCE_DIR}" "-DLAYERS=${layers}"
          -P "${check_layers}"
  COMMAND "${CMAKE_COMMAND}" -E touch layers.checked
  DEPENDS ${all_sources} "${check_layers}"
  COMMENT "Checking that each folder uses only the layers below it" VERBATIM)
add_custom_target(layer_check DEPENDS layers.checked)

set(below arena::sdk)
foreach(layer IN LISTS layers)
  file(GLOB sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  if(layer STREQUAL "cli")
    add_executable(arena_cli ${sources})
  else()
    add_library(arena_${layer} STATIC ${sources})
  endif()
  target_link_libraries(arena_${layer} PUBLIC ${below})
  set_target_properties(arena_${layer} PROPERTIES UNITY_BUILD ${ARENA_UNITY})
  if(layer IN_LIST worker_layers)
    set_target_properties(arena_${layer} PROPERTIES UNITY_BUILD_MODE GROUP)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP host)
  endif()
  if(layer IN_LIST light_layers)
    target_compile_options(arena_${layer} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Og>)
  else()
    list(APPEND optimised_objects $<TARGET_OBJECTS:arena_${layer}>)
  endif()
  set(below arena_${layer})
endforeach()
set_source_files_properties(${worker_uses} PROPERTIES UNITY_GROUP worker)
# Of an inline function, the linker keeps the first copy for all. Options come before other objects.
target_link_options(arena_cli PRIVATE ${optimised_objects})

target_include_directories(arena_base PUBLIC .)
target_link_libraries(arena_base PUBLIC fmt::fmt PkgConfig::sodium PkgConfig::utf8proc Threads::Threads)
target_link_libraries(arena_plugin PRIVATE Boost::headers ${CMAKE_DL_LIBS})
# With the standard filesystem, Boost.DLL needs no compiled Boost library.
target_compile_definitions(arena_plugin PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(arena_contest PRIVATE Boost::headers Eigen3::Eigen)
target_link_libraries(arena_sandbox PUBLIC PkgConfig::seccomp)
target_link_libraries(arena_store PRIVATE SQLite::SQLite3)
target_link_libraries(arena_run PRIVATE tomlplusplus::tomlplusplus)
target_link_libraries(arena_classroom PRIVATE nlohmann_json::nlohmann_json)
target_link_libraries(arena_report PRIVATE nlohmann_json::nlohmann_json)
arena_embed_folder(arena_report report/web arena::report web_files)
target_link_libraries(arena_serve PRIVATE Boost::headers nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_include_directories(arena_serve SYSTEM PRIVATE ${curl_INCLUDE_DIRS})
# Boost.Beast takes as long as all the rest, and seldom has to be compiled again.
set_source_files_properties(serve/listener.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
arena_embed_folder(arena_serve serve/web arena::serve web_files)
target_link_libraries(arena_cli PRIVATE CLI11::CLI11)
target_compile_definitions(arena_cli PRIVATE ARENA_VERSION="${PROJECT_VERSION}")

file(GLOB worker_sources CONFIGURE_DEPENDS sandbox/worker/*.cpp)
add_executable(arena_worker ${worker_sources})
target_link_libraries(arena_worker PRIVATE arena_sandbox)
set_target_properties(arena_worker PROPERTIES UNITY_BUILD ${ARENA_UNITY})
# These replace functions of the C library, which the other sources must call and not inline.
list(FILTER worker_sources INCLUDE REGEX "/(allocation|clocks|last_words|trapped_calls)\\.cpp$")
set_source_files_properties(${worker_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Bound once in the launcher, and not again in each worker or inside a signal handler.
target_link_options(arena_worker PRIVATE LINKER:-z,now)

file(GLOB compile_jail_sources CONFIGURE_DEPENDS compile/jail/*.cpp)
add_executable(arena_compile_jail ${compile_jail_sources})
target_link_libraries(arena_compile_jail PRIVATE arena_compile)
set_target_properties(arena_compile_jail PROPERTIES UNITY_BUILD ${ARENA_UNITY}
  OUTPUT_NAME arena-compile RUNTIME_OUTPUT_DIRECTORY "${ARENA_LIBRARY_DIR}")

add_executable(arena_unpack classroom/unpack/main.cpp)
target_link_libraries(arena_unpack PRIVATE arena_sandbox PkgConfig::archive)
set_target_properties(arena_unpack PROPERTIES
  OUTPUT_NAME arena-unpack RUNTIME_OUTPUT_DIRECTORY "${ARENA_LIBRARY_DIR}")

add_library(arena_source_lines MODULE sandbox/lines/find_lines.cpp)
target_include_directories(arena_source_lines PRIVATE .)
target_link_libraries(arena_source_lines PRIVATE PkgConfig::dw)
set_target_properties(arena_source_lines PROPERTIES
  PREFIX "" OUTPUT_NAME source-lines LIBRARY_OUTPUT_DIRECTORY "${ARENA_LIBRARY_DIR}")

set_target_properties(arena_worker PROPERTIES
  OUTPUT_NAME arena-worker RUNTIME_OUTPUT_DIRECTORY "${ARENA_LIBRARY_DIR}")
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

# All that it takes to run the arena, without the tests.
add_custom_target(program ALL)
add_dependencies(program
  layer_check sdk_copy arena_cli arena_worker arena_compile_jail arena_unpack arena_source_lines
  shipped_plugins)
