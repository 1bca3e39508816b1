# arena_add_plugin(NAME SOURCE...) adds the target NAME, which builds a bot or a game as NAME.so.
function(arena_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE arena::sdk)
  set_target_properties(${name} PROPERTIES
    PREFIX "" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  if(NOT MSVC)
    # With these, the plugin computes the same on ARM64 as on x86-64.
    target_compile_options(${name} PRIVATE -fsigned-char -ffp-contract=off)
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Hidden visibility alone still exports the standard library's templates.
    set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map")
    # Not LINKER:, which would split the path at a comma.
    target_link_options(${name} PRIVATE "SHELL:-Xlinker \"--version-script=${exports}\"")
    target_link_libraries(${name} PRIVATE m)
    set_target_properties(${name} PROPERTIES LINK_DEPENDS "${exports}")
  endif()
endfunction()
