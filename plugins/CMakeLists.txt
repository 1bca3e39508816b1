# Each source file is one plugin, named after it.
add_custom_target(shipped_plugins)
foreach(kind games bots)
  file(GLOB sources CONFIGURE_DEPENDS "${kind}/*.cpp")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    arena_add_plugin(${kind}_${stem} ${stem} "${ARENA_LIBRARY_DIR}/${kind}" "${source}")
    add_dependencies(shipped_plugins ${kind}_${stem})
  endforeach()
endforeach()

arena_add_plugin(probe probe "${ARENA_LIBRARY_DIR}" probe.cpp)
# `arena doctor` looks up a source line in it.
target_compile_options(probe PRIVATE -g)
add_dependencies(shipped_plugins probe)
