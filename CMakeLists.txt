# Inside an author's project, this is the SDK and nothing else.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.18...3.25)
  add_subdirectory(sdk)
  return()
endif()

cmake_minimum_required(VERSION 3.25)
project(arena VERSION 0.1.0 DESCRIPTION "A referee for bot contests" LANGUAGES C CXX)

# Unoptimised, the searching house bots would lose on time.
if(NOT CMAKE_BUILD_TYPE)
  string(PREPEND CMAKE_C_FLAGS "-O2 ")
  string(PREPEND CMAKE_CXX_FLAGS "-O2 ")
endif()
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
# A fused multiply-add rounds differently, and a bot's moves must not depend on the processor.
add_compile_options(-ffp-contract=off)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  # Plain char is signed on x86-64. GCC's notes on a change of calling convention concern GCC 10.
  add_compile_options(-fsigned-char -Wno-psabi)
endif()
# Pairs of moves and scores take far longer through vector registers than they save.
add_compile_options(-fno-tree-slp-vectorize)
add_link_options(LINKER:--as-needed)

# The program finds its worker, games and house bots at ../lib/arena from itself.
set(ARENA_PROGRAM_DIR "${PROJECT_BINARY_DIR}/bin")
set(ARENA_LIBRARY_DIR "${PROJECT_BINARY_DIR}/lib/arena")

option(ARENA_ENGINE_ONLY "Build only the engine and its commands, such as check, match and run" OFF)
option(ARENA_UNITY "Compile several sources as one unit, which halves a full build" ON)
include(cmake/unity.cmake)

add_subdirectory(sdk)
add_subdirectory(plugins)
add_subdirectory(arena)
add_subdirectory(packaging)

option(ARENA_TESTS "Build the tests, and offer the target `tidy`" OFF)
if(ARENA_TESTS)
  enable_testing()
  add_subdirectory(tests)
  include(cmake/tidy.cmake)
endif()

option(ARENA_FUZZ "Offer the target `fuzzers`; see the preset `fuzz`" OFF)
if(ARENA_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
