# The target `tidy`. Most of clang-tidy's time goes on library headers, so it reads each folder's
# sources, and all the tests, in as few units as their names allow; see unity.cmake.
# The static analyser follows the sources because of the name "UnifiedSource".

# Debian's default version also runs each check over the library headers, which doubles its time.
set(clang_tidy clang-tidy-22)

file(GLOB_RECURSE linted CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  arena/*.cpp plugins/*.cpp tests/*.cpp)
list(FILTER linted EXCLUDE REGEX "^tests/(zoo|arm64)/")
set(groups)
foreach(source IN LISTS linted)
  cmake_path(GET source PARENT_PATH group)
  if(group STREQUAL "tests/fuzz")
    set(group "${source}")  # each defines the same entry symbol
  elseif(group MATCHES "^tests/" AND NOT group MATCHES "^tests/(bench|sparring)$")
    set(group tests)
  endif()
  string(MAKE_C_IDENTIFIER "${group}" group)
  list(APPEND groups ${group})
  list(APPEND sources_of_${group} "${PROJECT_SOURCE_DIR}/${source}")
endforeach()
list(REMOVE_DUPLICATES groups)

set(units)
foreach(group IN LISTS groups)
  arena_number_units(numbers 1000 ${sources_of_${group}})
  foreach(source number IN ZIP_LISTS sources_of_${group} numbers)
    set(unit ${group}_${number})
    list(APPEND units ${unit})
    if(group MATCHES "^plugins")  # each gets an entry symbol of its own
      cmake_path(GET source STEM own)
      string(MAKE_C_IDENTIFIER "${own}" own)
      foreach(entry arena_bot_entry arena_game_entry)
        string(APPEND includes_${unit} "#undef ${entry}\n#define ${entry} ${entry}_${own}\n")
      endforeach()
    endif()
    string(APPEND includes_${unit} "#include \"${source}\"\n")
  endforeach()
endforeach()
list(REMOVE_DUPLICATES units)
# Only authors' tests include this one.
string(APPEND includes_tests_0 "#include <arena/kit/gtest.hpp>\n")

set(flags -std=c++20 -DBOOST_DLL_USE_STD_FS -DTOML_HEADER_ONLY=0
  -DARENA_VERSION=\"\" -DARENA_SOURCE_DIR=\"\" -DARENA_BUILD_DIR=\"\")
# A tenth of the analyser's usual effort for each function, none of it inside the standard library,
# keeps the whole run to a few minutes.
list(APPEND flags -Xclang -analyzer-config -Xclang max-nodes=22500,c++-stdlib-inlining=false)
find_package(Eigen3 REQUIRED NO_MODULE)
list(APPEND flags -isystem "${EIGEN3_INCLUDE_DIR}" "-I${PROJECT_BINARY_DIR}/arena/generated")
foreach(folder IN LISTS python_INCLUDE_DIRS)
  list(APPEND flags -isystem "${folder}")
endforeach()
foreach(folder arena sdk/include tests)
  list(APPEND flags "-I${PROJECT_SOURCE_DIR}/${folder}")
endforeach()

add_custom_target(tidy)
foreach(unit IN LISTS units)
  set(unified "${PROJECT_BINARY_DIR}/tidy/UnifiedSource_${unit}.cpp")
  file(CONFIGURE OUTPUT "${unified}" CONTENT "${includes_${unit}}")
  # The analyser spends minutes inside GoogleTest's macros.
  set(checks)
  if(unit MATCHES "^tests")
    set(checks "--checks=-clang-analyzer-*")
  endif()
  add_custom_target(tidy_${unit} VERBATIM COMMENT "clang-tidy ${unit}"
    COMMAND ${clang_tidy} --quiet "--config-file=${PROJECT_SOURCE_DIR}/.clang-tidy" ${checks}
            "${unified}" -- ${flags} -fno-caret-diagnostics)
  add_dependencies(tidy tidy_${unit})
endforeach()

# The zoo's bugs are there on purpose, so it gets the checks of form alone.
file(GLOB zoo_c CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/zoo/*/*.c")
file(GLOB zoo_cpp CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/zoo/*/*.cpp")
set(tidy_zoo ${clang_tidy} --quiet "--config-file=${PROJECT_SOURCE_DIR}/.clang-tidy"
  "--checks=-clang-analyzer-*,-bugprone-*,-misc-unused-parameters,-performance-*")
set(zoo_flags -w -D_GNU_SOURCE -fno-caret-diagnostics
  "-I${PROJECT_SOURCE_DIR}/sdk/include" "-I${PROJECT_SOURCE_DIR}/tests/zoo")
add_custom_target(tidy_zoo VERBATIM COMMENT "clang-tidy tests_zoo"
  COMMAND ${tidy_zoo} ${zoo_c} -- ${zoo_flags}
  COMMAND ${tidy_zoo} ${zoo_cpp} -- -std=c++20 ${zoo_flags})
add_dependencies(tidy tidy_zoo)

# Each example stands alone, as it does for the author who copies it.
file(GLOB_RECURSE examples CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" examples/*.c examples/*.cpp)
list(FILTER examples EXCLUDE REGEX "/build/")
foreach(example IN LISTS examples)
  set(example_flags "-I${PROJECT_SOURCE_DIR}/sdk/include")
  if(example MATCHES "\\.cpp$")
    set(example_flags ${flags})
  endif()
  # The arena gives a game's starter the header from the game's folder.
  if(example MATCHES "^(.+)/starter/")
    list(APPEND example_flags "-I${PROJECT_SOURCE_DIR}/${CMAKE_MATCH_1}")
  endif()
  string(MAKE_C_IDENTIFIER "${example}" unit)
  add_custom_target(tidy_${unit} VERBATIM COMMENT "clang-tidy ${example}"
    COMMAND ${clang_tidy} --quiet "${PROJECT_SOURCE_DIR}/${example}"
            -- ${example_flags} -fno-caret-diagnostics)
  add_dependencies(tidy tidy_${unit})
endforeach()
