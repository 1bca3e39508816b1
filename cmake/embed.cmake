# Puts web files into the program. Each function here gives TARGET the C++ function
#   std::span<const arena::views::WebFile> NAMESPACE::FUNCTION();

if(NOT CMAKE_SCRIPT_MODE_FILE)
  # Embeds the files that follow the named arguments.
  function(arena_embed_files target namespace function)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_${function}.cpp")
    add_custom_command(OUTPUT "${source}"
      COMMAND "${CMAKE_COMMAND}" "-DFILES=${ARGN}" "-DNAMESPACE=${namespace}"
              "-DFUNCTION=${function}" "-DSOURCE=${source}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      COMMENT "Embedding ${function} in ${target}" VERBATIM)
    target_sources(${target} PRIVATE "${source}")
    # On its own, so that a changed page costs no more than this one small source.
    set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endfunction()

  # Embeds each file of a folder, in the order of their names.
  function(arena_embed_folder target folder namespace function)
    cmake_path(ABSOLUTE_PATH folder)
    file(GLOB files CONFIGURE_DEPENDS LIST_DIRECTORIES false "${folder}/[!.]*")
    arena_embed_files(${target} ${namespace} ${function} ${files})
  endfunction()

  # Embeds one script: the JavaScript module `main`, joined with all that it imports from its folder.
  function(arena_embed_bundle target folder main namespace function)
    find_program(ARENA_ESBUILD esbuild REQUIRED)
    cmake_path(ABSOLUTE_PATH folder)
    file(GLOB modules CONFIGURE_DEPENDS "${folder}/*.js")
    set(bundle "${CMAKE_CURRENT_BINARY_DIR}/${function}.js")
    # esbuild writes each module's path into a comment, so it runs inside the folder.
    add_custom_command(OUTPUT "${bundle}"
      COMMAND "${ARENA_ESBUILD}" "${main}" --bundle --format=esm --log-level=warning
              "--outfile=${bundle}"
      DEPENDS ${modules} WORKING_DIRECTORY "${folder}"
      COMMENT "Bundling ${main}" VERBATIM)
    arena_embed_files(${target} ${namespace} ${function} "${bundle}")
  endfunction()
  return()
endif()

set(entries "")
foreach(file IN LISTS FILES)
  get_filename_component(name "${file}" NAME)
  file(READ "${file}" text)
  string(APPEND entries "    {\"${name}\"sv, R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(WRITE "${SOURCE}" "#include \"views/pages/web_files.hpp\"

namespace ${NAMESPACE} {

std::span<const ::arena::views::WebFile> ${FUNCTION}() {
  using namespace std::string_view_literals;
  static constexpr ::arena::views::WebFile files[] = {
${entries}  };
  return files;
}

}  // namespace ${NAMESPACE}
")
