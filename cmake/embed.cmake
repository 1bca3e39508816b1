# arena_embed_folder(TARGET FOLDER NAMESPACE FUNCTION) gives the target
#   std::span<const arena::views::WebFile> NAMESPACE::FUNCTION();
# with the text of each file in the folder, in the order of their names.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(arena_embed_folder target folder namespace function)
    cmake_path(ABSOLUTE_PATH folder)
    file(GLOB files CONFIGURE_DEPENDS LIST_DIRECTORIES false "${folder}/[!.]*")
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_${function}.cpp")
    add_custom_command(OUTPUT "${source}"
      COMMAND "${CMAKE_COMMAND}" "-DFILES=${files}" "-DNAMESPACE=${namespace}"
              "-DFUNCTION=${function}" "-DSOURCE=${source}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      COMMENT "Embedding the web files of ${target}" VERBATIM)
    target_sources(${target} PRIVATE "${source}")
    # On its own, so that a changed page costs no more than this one small source.
    set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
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
