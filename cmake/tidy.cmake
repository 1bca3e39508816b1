# The target `tidy`. Most of clang-tidy's time goes on library headers, so it reads each folder's
# sources as one unit. The static analyser follows them because of the name "UnifiedSource".

file(GLOB_RECURSE linted CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  arena/*.cpp plugins/probe.cpp plugins/bots/*.cpp plugins/games/*.cpp tests/*.cpp)
set(units)
foreach(source IN LISTS linted)
  cmake_path(GET source PARENT_PATH unit)
  if(unit MATCHES "^plugins")
    set(unit "${source}")  # each defines the same entry symbol
  endif()
  string(MAKE_C_IDENTIFIER "${unit}" unit)
  list(APPEND units ${unit})
  string(APPEND includes_${unit} "#include \"${PROJECT_SOURCE_DIR}/${source}\"\n")
endforeach()
list(REMOVE_DUPLICATES units)

set(flags -std=c++20 -DBOOST_DLL_USE_STD_FS -DTOML_HEADER_ONLY=0
  -DARENA_VERSION=\"\" -DARENA_SOURCE_DIR=\"\" -DARENA_BUILD_DIR=\"\")
# A tenth of the analyser's usual effort for each function keeps the whole run to a few minutes.
list(APPEND flags -Xclang -analyzer-config -Xclang max-nodes=22500)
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
    COMMAND clang-tidy --quiet "--config-file=${PROJECT_SOURCE_DIR}/.clang-tidy" ${checks}
            "${unified}" -- ${flags} -fno-caret-diagnostics)
  add_dependencies(tidy tidy_${unit})
endforeach()
