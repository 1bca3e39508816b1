# Fails if a source under ROOT includes a folder that comes after its own in LAYERS, or a feature that
# is not its own. A layer holds its subfolders, unless those are listed too. The folders in features/
# stand side by side above all layers.
cmake_minimum_required(VERSION 3.25)

list(LENGTH LAYERS top)

# Sets `result` to the layer or feature of a path, and `result`_level to its height. Both are empty
# for a path that is not ours.
function(place_of path result)
  set(place "")
  set(level "")
  if(path MATCHES "^features/[^/]+")
    set(place "${CMAKE_MATCH_0}")
    set(level ${top})
  endif()
  foreach(layer IN LISTS LAYERS)
    if(path MATCHES "^${layer}/")
      set(place "${layer}")
      list(FIND LAYERS "${layer}" level)
    endif()
  endforeach()
  set(${result} "${place}" PARENT_SCOPE)
  set(${result}_level "${level}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE sources RELATIVE "${ROOT}" "${ROOT}/*.cpp" "${ROOT}/*.hpp")
list(REMOVE_ITEM sources main.cpp)
foreach(source IN LISTS sources)
  place_of("${source}" own)
  if(NOT own)
    message(SEND_ERROR "${source} is in no layer. Add its folder to the list in arena/CMakeLists.txt.")
    continue()
  endif()
  file(STRINGS "${ROOT}/${source}" includes REGEX "^ *# *include *([\"<].*/|\"|<feature_headers)")
  foreach(include IN LISTS includes)
    string(REGEX MATCH "([\"<])([^\">]+)" unused "${include}")
    set(quote "${CMAKE_MATCH_1}")
    place_of("${CMAKE_MATCH_2}" used)
    # Quotes are for our own headers, which are named from ROOT.
    if(include MATCHES "\\.\\./|feature_headers" OR (quote STREQUAL "\"" AND NOT used)
       OR (used AND NOT used STREQUAL own AND NOT used_level LESS own_level))
      message(SEND_ERROR "${source} may use only ${own} and the layers below it, but has: ${include}")
    endif()
  endforeach()
endforeach()
