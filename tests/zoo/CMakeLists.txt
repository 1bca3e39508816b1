# Built as an author would, with debug information. Their faults are the point, so no warnings.
add_custom_target(zoo)
file(GLOB bots CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.c */*.cpp)
foreach(source IN LISTS bots)
  cmake_path(GET source STEM name)
  cmake_path(GET source PARENT_PATH kind)
  add_library(zoo_${name} MODULE "${source}")
  target_link_libraries(zoo_${name} PRIVATE arena::sdk m)
  target_include_directories(zoo_${name} PRIVATE .)
  target_compile_options(zoo_${name} PRIVATE -g -w -D_GNU_SOURCE)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    # This processor divides by zero without a signal, so the arena compiles entries in this way.
    target_compile_options(zoo_${name} PRIVATE
      -fsanitize=integer-divide-by-zero -fsanitize-undefined-trap-on-error)
  endif()
  set_target_properties(zoo_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME "${name}" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/zoo/${kind}")
  add_dependencies(zoo zoo_${name})
endforeach()
