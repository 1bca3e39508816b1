# Most of the compiler's time goes on library headers, so several sources are compiled as one unit.
# Two sources that define the same name never share a unit, so private names need not differ.

# Sets `result` to the names that a source defines outside any class or function. clang-format starts
# each such definition in the first column.
function(arena_names_in source result)
  file(READ "${source}" text)
  string(REGEX REPLACE "[][;]" "=" text "${text}")  # these have a meaning in CMake's lists
  string(REGEX REPLACE "<[A-Za-z_:]+\\([^\n()]*\\)>" "" text "${text}")  # as in function<int(int)>
  string(REGEX MATCHALL "\n(==[a-z_]+== )?[A-Za-z][^\n=({]*" lines "${text}")
  list(FILTER lines EXCLUDE REGEX "^\n(namespace|template|using [a-z_]+::|static_assert|[A-Z_]+$)")
  list(TRANSFORM lines REPLACE " (final )?: .*| +$" "")
  list(TRANSFORM lines REPLACE ".*[ &*\n]" "")
  list(REMOVE_DUPLICATES lines)
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

# Sets `result` to a unit's number for each of the sources, with at most `size` sources in a unit.
function(arena_number_units result size)
  set(numbers)
  foreach(source IN LISTS ARGN)
    arena_names_in("${source}" names)
    list(LENGTH names count)
    set(unit 0)
    while(DEFINED sources_${unit})
      set(free "${names}")
      list(REMOVE_ITEM free ${names_${unit}} "")
      list(LENGTH free free_count)
      list(LENGTH sources_${unit} taken)
      if(free_count EQUAL count AND taken LESS size)
        break()
      endif()
      math(EXPR unit "${unit} + 1")
    endwhile()
    list(APPEND sources_${unit} "${source}")
    list(APPEND names_${unit} ${names})
    list(APPEND numbers ${unit})
  endforeach()
  set(${result} "${numbers}" PARENT_SCOPE)
endfunction()

# Joins these sources of a target into units that are named after `group`.
function(arena_join_sources target group size)
  if(NOT ARENA_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  arena_number_units(numbers ${size} ${ARGN})
  foreach(source number IN ZIP_LISTS ARGN numbers)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group}_${number})
  endforeach()
  # An edit may add a name that another source of its unit has.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()
