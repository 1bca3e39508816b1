# Each source file is one plugin, named after it.
add_custom_target(shipped_plugins)
foreach(kind games bots)
  file(GLOB sources CONFIGURE_DEPENDS "${kind}/*.cpp")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    arena_add_plugin(${kind}_${stem} "${source}")
    set_target_properties(${kind}_${stem} PROPERTIES
      OUTPUT_NAME ${stem} LIBRARY_OUTPUT_DIRECTORY "${ARENA_LIBRARY_DIR}/${kind}")
    add_dependencies(shipped_plugins ${kind}_${stem})
  endforeach()
endforeach()

# Python bots get the fields of these games' views from their debug information.
foreach(game cycles harvest poker)
  target_compile_options(games_${game} PRIVATE -g -fno-var-tracking "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=.")
endforeach()

arena_add_plugin(probe probe.cpp)
set_target_properties(probe PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${ARENA_LIBRARY_DIR}")
# `arena doctor` looks up a source line in it.
target_compile_options(probe PRIVATE -g)
add_dependencies(shipped_plugins probe)

# The arena compiles these on the user's machine, to prove its compilers.
file(GLOB known_good CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" known_good/*)
foreach(source IN LISTS known_good)
  configure_file(${source} "${ARENA_LIBRARY_DIR}/${source}" COPYONLY)
endforeach()
