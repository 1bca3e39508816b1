find_package(Boost 1.74 CONFIG REQUIRED)  # headers alone: DLL and Math
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(SQLite3 REQUIRED)
find_package(tomlplusplus REQUIRED GLOBAL)
pkg_check_modules(dw REQUIRED IMPORTED_TARGET libdw)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)

arena_add_folder(plugin plugin USES arena_base
  FOR_WORKER bot bot_clock bot_context clock_readings clock_source data_files game_table history
             library loaded_object parameters picture runtime_state seat stopwatch surroundings
             system_functions thread_state unjailed_files)
target_link_libraries(arena_plugin PRIVATE Boost::headers ${CMAKE_DL_LIBS})
# With the standard filesystem, Boost.DLL needs no compiled Boost library.
target_compile_definitions(arena_plugin PRIVATE BOOST_DLL_USE_STD_FS)

arena_add_folder(suite plugin/suite USES arena_plugin)
arena_add_folder(sim sim USES arena_plugin)
arena_add_folder(contest contest USES arena_sim)
target_link_libraries(arena_contest PRIVATE Boost::headers Eigen3::Eigen)

arena_add_folder(jail jail USES arena_contest arena_suite PkgConfig::seccomp
  FOR_WORKER forbidden_calls handover landlock privileges wire ALONE python_terms)
target_link_libraries(arena_jail PRIVATE nlohmann_json::nlohmann_json)
arena_add_folder(compile jail/compile USES arena_jail)
target_link_libraries(arena_compile PRIVATE Boost::headers)
arena_add_folder(trusted jail/trusted USES arena_jail)

arena_add_folder(referee referee USES arena_trusted)
arena_add_folder(admission admission USES arena_compile arena_referee)
arena_add_folder(store store USES arena_admission)
target_link_libraries(arena_store PRIVATE SQLite::SQLite3)
arena_add_folder(runner runner USES arena_store tomlplusplus::tomlplusplus)

# The lone sources replace functions of the C library, which the others must call and not inline.
set(lone_worker_sources allocation failure_report trapped_calls kind)
arena_add_helper(worker arena-worker "jail/worker;jail/native" USES arena_jail
  ALONE ${lone_worker_sources})
# Bound once in the launcher, and not again in each worker or inside a signal handler.
target_link_options(arena_worker PRIVATE LINKER:-z,now)

add_subdirectory(jail/python)

arena_add_helper(compile_supervisor arena-compile jail/compile/supervisor USES arena_compile)

file(GLOB sources CONFIGURE_DEPENDS jail/lines/*.cpp)
add_library(arena_source_lines MODULE ${sources})
target_include_directories(arena_source_lines PRIVATE ..)
target_link_libraries(arena_source_lines PRIVATE PkgConfig::dw fmt::fmt)
set_target_properties(arena_source_lines PROPERTIES
  PREFIX "" OUTPUT_NAME source-lines LIBRARY_OUTPUT_DIRECTORY "${ARENA_LIBRARY_DIR}")
add_dependencies(program arena_source_lines)
