# How a folder of the host becomes a library.

# arena_add_folder(NAME FOLDER [LIGHT] [USES library...] [ALONE source...] [FOR_WORKER source...])
#   LIGHT       little time is spent in it, so it is optimised lightly, which compiles sooner
#   ALONE       sources that are slow to compile and seldom change, so they join no unit
#   FOR_WORKER  sources that the worker links; they are joined apart, so that it links no others
function(arena_add_folder name folder)
  cmake_parse_arguments(arg LIGHT "" "USES;ALONE;FOR_WORKER" ${ARGN})
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  string(REGEX REPLACE "/$" "" folder "${folder}")
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_library(arena_${name} STATIC ${sources})
  target_link_libraries(arena_${name} PUBLIC ${arg_USES})

  foreach(kind ALONE FOR_WORKER)
    list(TRANSFORM arg_${kind} REPLACE ".+" "${folder}/\\0.cpp")
    list(REMOVE_ITEM sources ${arg_${kind}} "")
  endforeach()
  arena_join_sources(arena_${name} worker 24 ${arg_FOR_WORKER})
  set_property(GLOBAL APPEND PROPERTY arena_worker_sources ${arg_FOR_WORKER})

  if(arg_LIGHT)
    # These sources use the most templates, so a larger unit would make each rebuild slow.
    arena_join_sources(arena_${name} host 6 ${sources})
    target_compile_options(arena_${name} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Og>)
  else()
    arena_join_sources(arena_${name} host 12 ${sources})
    set_property(GLOBAL APPEND PROPERTY arena_optimised_objects $<TARGET_OBJECTS:arena_${name}>)
  endif()
endfunction()

# For a feature's own CMakeLists.txt. It makes the library arena_feature_NAME, and takes the same
# arguments as above.
function(arena_add_feature name)
  arena_add_folder(feature_${name} . LIGHT ${ARGN} USES arena_command_line)
  target_link_libraries(arena_features INTERFACE arena_feature_${name})
endfunction()

# A program in lib/arena that the host starts. It is made of the sources in some folders.
function(arena_add_helper name file_name folders)
  cmake_parse_arguments(arg "" "" "USES;ALONE" ${ARGN})
  list(TRANSFORM folders APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${folders})
  add_executable(arena_${name} ${sources})
  target_link_libraries(arena_${name} PRIVATE ${arg_USES})
  foreach(alone IN LISTS arg_ALONE)
    list(FILTER sources EXCLUDE REGEX "/${alone}\\.cpp$")
  endforeach()
  arena_join_sources(arena_${name} all 12 ${sources})
  set_target_properties(arena_${name} PROPERTIES
    OUTPUT_NAME ${file_name} RUNTIME_OUTPUT_DIRECTORY "${ARENA_LIBRARY_DIR}")
  add_dependencies(program arena_${name})
endfunction()
