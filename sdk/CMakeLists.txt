add_library(arena_sdk INTERFACE)
add_library(arena::sdk ALIAS arena_sdk)
target_include_directories(arena_sdk INTERFACE include)

# arena_add_plugin(TARGET FILE_STEM DIRECTORY SOURCE...) builds DIRECTORY/FILE_STEM.so.
function(arena_add_plugin target stem directory)
  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE arena::sdk)
  # Hidden visibility alone still exports the standard library's templates.
  set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map")
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME "${stem}" LIBRARY_OUTPUT_DIRECTORY "${directory}"
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden LINK_DEPENDS "${exports}")
endfunction()
