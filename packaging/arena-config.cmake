# find_package(arena) gives the target arena::sdk, arena_add_plugin() and ARENA_GAMES_DIR.
# Paths start from this file, so the installation can be moved.
get_filename_component(_arena_sdk "${CMAKE_CURRENT_LIST_DIR}/../../arena/sdk" REALPATH)

if(NOT TARGET arena::sdk)
  add_library(arena::sdk INTERFACE IMPORTED)
  target_include_directories(arena::sdk INTERFACE "${_arena_sdk}/include")
  if(CMAKE_CXX_COMPILER_LOADED)
    target_compile_features(arena::sdk INTERFACE cxx_std_20)
  endif()
endif()
set(ARENA_GAMES_DIR "${_arena_sdk}/games")
include("${_arena_sdk}/plugin.cmake")

unset(_arena_sdk)
