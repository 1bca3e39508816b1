# Fails if a source under ROOT includes a folder that comes after its own in LAYERS.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE sources RELATIVE "${ROOT}" "${ROOT}/*.cpp" "${ROOT}/*.hpp")
foreach(source IN LISTS sources)
  string(REGEX MATCH "^[^/]+" own "${source}")
  list(FIND LAYERS "${own}" own_level)
  file(STRINGS "${ROOT}/${source}" includes REGEX "^ *# *include *[\"<]")
  foreach(include IN LISTS includes)
    string(REGEX MATCH "([\"<])([^/\">]+)" unused "${include}")
    list(FIND LAYERS "${CMAKE_MATCH_2}" level)
    # Quotes are for our own headers, which are named from ROOT.
    if(level GREATER own_level OR (CMAKE_MATCH_1 STREQUAL "\"" AND level EQUAL -1))
      message(SEND_ERROR "${source} may use only the layers up to ${own}, but has: ${include}")
    endif()
  endforeach()
endforeach()
