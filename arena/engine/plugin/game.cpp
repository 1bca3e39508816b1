#include "engine/plugin/game.hpp"

#include <fmt/core.h>

#include <atomic>

namespace arena::plugin {
namespace {

// The loader identifies a library by its path, and may keep it after it is closed. Descriptor
// numbers are reused, so each load writes the path with a different pattern of "/." and "//.".
std::string path_never_loaded_before(const Descriptor& file) {
  static std::atomic<unsigned> loads = 0;
  std::string path = "/proc";
  for (unsigned bits = ++loads; bits != 0; bits >>= 1) path += (bits & 1) != 0 ? "/." : "//.";
  // A debugger opens this path too, and for it "self" would mean the debugger's own process.
  const auto process = std::filesystem::read_symlink("/proc/self").string();
  return fmt::format("{}/{}/fd/{}", path, process, file.get());
}

}  // namespace

Game::Game(Snapshot snapshot)
    : snapshot_(std::move(snapshot)),
      file_(snapshot_.file()),
      library_(path_never_loaded_before(*file_)),
      table_(library_.game_table()),
      name_(copy_text(table_.name)),
      parameters_(copy_parameters(table_.parameters, table_.parameter_count)) {
  check_table(table_);
}

}  // namespace arena::plugin
