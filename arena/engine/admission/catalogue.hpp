// Finds the file of a game or bot from the name that a user wrote.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/jail/compile/compiler.hpp"
#include "engine/plugin/assignment.hpp"
#include "engine/plugin/rules.hpp"

namespace arena::admission {

enum class Kind { game, bot };

// A game or bot as a user wrote it: "rps", "fixed:move=rock", "bots/alice.so:depth=3", or
// "arena:fixed", which means the shipped bot even if the folder has a file of that name.
struct PluginName {
  std::string text;
  std::string origin;            // where it was written, for messages
  std::filesystem::path base{};  // the start of a relative path; empty for the current folder
};

struct Located {
  std::filesystem::path path;
  bool shipped = false;
  std::vector<plugin::Assignment> assignments;
  std::string parameters;  // as they were written, including the colon
};

// Throws InputError if nothing exists at that path.
void require_path(const PluginName& path);

// Returns true if this user has run the game with that library here before, outside the jail.
bool has_run_game(const Hash& library);

// The games, house bots and helper programs that ship with the arena.
class Catalogue {
 public:
  explicit Catalogue(std::filesystem::path folder) : folder_(std::move(folder)) {}
  // Uses ../lib/arena, relative to the running program.
  static Catalogue beside_program();

  std::filesystem::path worker_program() const { return folder_ / "arena-worker"; }
  std::filesystem::path unpacker() const { return folder_ / "arena-unpack"; }
  // The bot with which the arena tests its jail.
  std::filesystem::path probe() const { return folder_ / "probe.so"; }
  // A copy of sdk/, with the shipped games' sources in games/.
  std::filesystem::path sdk() const { return folder_ / "sdk"; }
  compile::Compiler compiler(compile::Options options, bool needs_guard) const {
    return {folder_, std::move(options), needs_guard};
  }
  // For a game, or the user's own bot.
  compile::Compiler trusting_compiler(compile::Options options = {}) const {
    return compiler(std::move(options), false);
  }
  std::vector<std::string> names(Kind kind) const;

  // These throw InputError.
  Located locate(Kind kind, const PluginName& reference) const;
  // Throws if the name of a shipped plugin, as the user typed it, also fits one of the user's own
  // files. Files that `others` refer to do not count.
  void refuse_ambiguous_name(Kind kind, const PluginName& reference,
                             const std::vector<PluginName>& others = {}) const;
  // If a parameter is assigned several times, the last value counts. The assignments in `game` come
  // before those in `more`.
  std::unique_ptr<const plugin::Rules> load_rules(
      const PluginName& game, const std::vector<plugin::Assignment>& more = {}) const;
  // Returns true if the game is shipped, or if `has_run_game`. None of its code is run.
  bool is_known(const PluginName& game) const;

 private:
  std::filesystem::path folder_of(Kind kind) const;

  std::filesystem::path folder_;
};

}  // namespace arena::admission
