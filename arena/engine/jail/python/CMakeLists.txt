# The Python worker is a library that the arena preloads into the machine's own interpreter. It uses
# only the stable ABI of Python 3.9, so it needs the headers of any version, and links none.
pkg_check_modules(python REQUIRED python3)

file(GLOB sources CONFIGURE_DEPENDS *.cpp "${PROJECT_SOURCE_DIR}/arena/engine/jail/worker/*.cpp")
# The libraries of the host are not position-independent, so their part is compiled again.
get_property(shared_sources GLOBAL PROPERTY arena_worker_sources)
add_library(arena_python_worker MODULE ${sources} ${shared_sources})
list(JOIN lone_worker_sources "|" lone)
list(FILTER sources EXCLUDE REGEX "/(${lone})\\.cpp$")
arena_join_sources(arena_python_worker all 12 ${sources})
arena_join_sources(arena_python_worker shared 24 ${shared_sources})

target_include_directories(arena_python_worker PRIVATE "${PROJECT_SOURCE_DIR}/arena")
target_include_directories(arena_python_worker SYSTEM PRIVATE ${python_INCLUDE_DIRS})
target_compile_definitions(arena_python_worker PRIVATE BOOST_DLL_USE_STD_FS)
target_compile_options(arena_python_worker PRIVATE
  -Wno-restrict  # GCC 12 sees an overlap in std::string that is not there
  -ftls-model=initial-exec -fno-semantic-interposition)
target_link_libraries(arena_python_worker PRIVATE
  arena::sdk Boost::headers fmt::fmt PkgConfig::seccomp ${CMAKE_DL_LIBS})
target_link_options(arena_python_worker PRIVATE LINKER:-z,now LINKER:-Bsymbolic-functions)
set_target_properties(arena_python_worker PROPERTIES
  PREFIX "" OUTPUT_NAME python-worker LIBRARY_OUTPUT_DIRECTORY "${ARENA_LIBRARY_DIR}")
add_dependencies(program arena_python_worker)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.py arena_worker/*.py)
foreach(script IN LISTS scripts)
  configure_file(${script} "${ARENA_LIBRARY_DIR}/python/${script}" COPYONLY)
endforeach()
