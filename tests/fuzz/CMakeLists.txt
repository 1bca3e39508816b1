find_package(Boost CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(fuzzed REQUIRED IMPORTED_TARGET libseccomp libsodium libutf8proc)

# Only the sources that the fuzzers link: whole layers take long to compile with sanitizers.
set(sources
  base/descriptor base/file base/hash base/jobs base/quantity base/room base/spelling base/unicode
  base/words
  plugin/assignment plugin/bot plugin/clock_readings plugin/clock_source plugin/bot_clock
  plugin/data_files plugin/stopwatch plugin/file_kind plugin/imports plugin/library
  plugin/loaded_object plugin/parameters plugin/elf_file plugin/thread_state plugin/rules
  plugin/game_table sim/journal sim/player
  jail/forbidden_calls jail/remarks jail/wire jail/worker_faults)
list(TRANSFORM sources PREPEND engine/ REGEX "^(plugin|sim|jail)/")
list(TRANSFORM sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/arena/\\0.cpp")
add_library(fuzzed STATIC ${sources})
arena_join_sources(fuzzed all 32 ${sources})
target_include_directories(fuzzed PUBLIC "${PROJECT_SOURCE_DIR}/arena")
target_compile_definitions(fuzzed PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(fuzzed PUBLIC arena::sdk Boost::headers fmt::fmt PkgConfig::fuzzed ${CMAKE_DL_LIBS})

add_custom_target(fuzzers)
foreach(name library wire)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE fuzzed)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
