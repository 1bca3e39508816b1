#include "engine/plugin/game.hpp"

#include <atomic>

#include "engine/plugin/game_table.hpp"

namespace arena::plugin {
namespace {

// The loader knows a library by its path, and may keep one that was closed. Descriptor numbers come
// round again, so each load spells the path in a way of its own.
std::string path_never_loaded_before(const Descriptor& file) {
  static std::atomic<unsigned> loads = 0;
  std::string path = "/proc";
  for (unsigned bits = ++loads; bits != 0; bits >>= 1) path += (bits & 1) != 0 ? "/." : "//.";
  // A debugger looks for the library under this name, and would take "self" for itself.
  return path + "/" + std::filesystem::read_symlink("/proc/self").string() + "/fd/" +
         std::to_string(file.get());
}

}  // namespace

Game::Game(Snapshot snapshot)
    : snapshot_(std::move(snapshot)),
      library_(path_never_loaded_before(snapshot_.file())),
      table_(library_.game_table()),
      name_(copy_text(table_.name)),
      parameters_(copy_parameters(table_.parameters, table_.parameter_count)) {
  check_table(table_);
}

arena_person Game::person() const { return person_of(table_); }

}  // namespace arena::plugin
