// From the name of a game or bot, as a user writes it, to its file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/jail/compile/compiler.hpp"
#include "engine/plugin/assignment.hpp"
#include "engine/plugin/rules.hpp"

namespace arena::admission {

enum class Kind { game, bot };

// "rps", "fixed:move=rock", "arena:fixed" (the shipped one, whatever lies in the folder) or
// "bots/alice.so:depth=3".
struct Mention {
  std::string text;
  std::string origin;            // where it was written, for messages
  std::filesystem::path base{};  // what a relative path starts from; empty for the current folder
};

struct Located {
  std::filesystem::path path;
  bool shipped = false;
  std::vector<plugin::Assignment> assignments;
  std::string parameters;  // as they were written, with their colon
};

// Throws InputError if its text is the path of nothing.
void require_path(const Mention& path);

// The games, house bots and worker that come with the arena.
class Catalogue {
 public:
  explicit Catalogue(std::filesystem::path folder) : folder_(std::move(folder)) {}
  // At ../lib/arena from the running program.
  static Catalogue beside_program();

  std::filesystem::path worker_program() const { return folder_ / "arena-worker"; }
  std::filesystem::path unpacker() const { return folder_ / "arena-unpack"; }
  // The bot with which `arena doctor` tries the jail.
  std::filesystem::path probe() const { return folder_ / "probe.so"; }
  // A copy of sdk/, with the shipped games' sources in games/.
  std::filesystem::path sdk() const { return folder_ / "sdk"; }
  compile::Compiler compiler(compile::Terms terms = {}) const {
    return {folder_ / "arena-compile", sdk(), std::move(terms)};
  }
  std::vector<std::string> names(Kind kind) const;

  // These throw InputError.
  Located locate(Kind kind, const Mention& mention) const;
  // For what a user has typed: a shipped plugin's name must not fit one of the user's own files as
  // well. Files that `others` name are not meant.
  void refuse_two_meanings(Kind kind, const Mention& mention,
                           const std::vector<Mention>& others = {}) const;
  // Of several assignments to one parameter the last counts; the mention's come before `more`.
  std::unique_ptr<const plugin::Rules> load_rules(
      const Mention& game, const std::vector<plugin::Assignment>& more = {}) const;

 private:
  std::filesystem::path folder_of(Kind kind) const;

  std::filesystem::path folder_;
};

}  // namespace arena::admission
