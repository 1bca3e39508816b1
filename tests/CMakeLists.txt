find_package(GTest REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(zoo)
arena_add_plugin(sparring sparring/sparring.cpp)
set_target_properties(sparring PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/sparring")

set(ARENA_TEST_FILES "*/*_test.cpp" CACHE STRING "Patterns of the test files to build, from tests/")
file(GLOB sources CONFIGURE_DEPENDS ${ARENA_TEST_FILES} support/*.cpp)
add_executable(arena_tests ${sources})
arena_join_sources(arena_tests tests 16 ${sources})
target_include_directories(arena_tests PRIVATE .)
target_link_libraries(arena_tests PRIVATE
  arena_features GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json rapidcheck
  PkgConfig::archive)
target_compile_definitions(arena_tests PRIVATE
  ARENA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ARENA_BUILD_DIR="${PROJECT_BINARY_DIR}")
# Tests take longer to optimise than to run.
target_compile_options(arena_tests PRIVATE -O0)
target_precompile_headers(arena_tests PRIVATE <filesystem> <gmock/gmock.h> <nlohmann/json.hpp>)

gtest_discover_tests(arena_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
  PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")

# Tests in JavaScript drive a browser or a server. `./dev test` installs what they need. Each file is
# one test: server/guards.test.js is Server.guards, and server/slow_proxy.test.js SlowServer.proxy.
file(GLOB scripted_tests CONFIGURE_DEPENDS */*.test.js)
foreach(file IN LISTS scripted_tests)
  string(REGEX MATCH "([a-z])([a-z]*)/([a-z_]+)\\.test\\.js$" unused "${file}")
  string(TOUPPER "${CMAKE_MATCH_1}" initial)
  string(REGEX REPLACE "^(.+)\\.slow_" "Slow\\1." name "${initial}${CMAKE_MATCH_2}.${CMAKE_MATCH_3}")
  add_test(NAME ${name} COMMAND node "${file}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "ARENA_BUILD_DIR=${PROJECT_BINARY_DIR}")
endforeach()

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
add_executable(arena_bench EXCLUDE_FROM_ALL ${benchmarks} support/packing.cpp support/process.cpp)
arena_join_sources(arena_bench bench 16 ${benchmarks})
add_dependencies(arena_bench program zoo sparring)
target_include_directories(arena_bench PRIVATE .)
target_link_libraries(arena_bench PRIVATE arena_runner nlohmann_json::nlohmann_json PkgConfig::archive PkgConfig::seccomp)
target_compile_definitions(arena_bench PRIVATE
  ARENA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ARENA_BUILD_DIR="${PROJECT_BINARY_DIR}")
