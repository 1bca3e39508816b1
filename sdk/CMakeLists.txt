# The SDK alone, which is all that FetchContent and add_subdirectory get. It enables no language.
add_library(arena_sdk INTERFACE)
add_library(arena::sdk ALIAS arena_sdk)
target_include_directories(arena_sdk INTERFACE include)
if(CMAKE_CXX_COMPILER_LOADED)
  target_compile_features(arena_sdk INTERFACE cxx_std_20)
endif()

get_filename_component(games ../plugins/games ABSOLUTE)
set(ARENA_GAMES_DIR "${games}" CACHE INTERNAL "The sources of the arena's games")

include(plugin.cmake)
