// What a Python worker needs besides its bot's files.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "engine/jail/launcher.hpp"
#include "engine/plugin/rules.hpp"

namespace arena::jail {

// One installation of CPython.
struct Interpreter {
  std::filesystem::path program;
  std::string version;                          // such as "3.11.2"
  std::map<std::string, std::string> packages;  // their versions, by name

  // Returns a text such as "Python 3.11.2 with numpy 1.24.2".
  std::string text() const;
  bool operator==(const Interpreter&) const = default;
};

// How `arena debug` runs a bot under pdb.
struct Debugging {
  std::int64_t stop_at = 0;  // the number of a move, or 0
  bool stops_at_errors = false;
  std::uint64_t memory = 0;
};

struct PythonTerms {
  std::shared_ptr<const Interpreter> interpreter;
  std::string json;  // arena_worker/program.py reads it
};

// Returns the game's name, settings and shape, and the fields of its view and its orders, as the
// JSON that sdk/python/arena/game.py reads. The fields come from the game's debug information.
std::string game_for_python(const Jail& jail, const plugin::Rules& rules);

struct PythonBot {
  std::shared_ptr<const Interpreter> interpreter;
  const plugin::Snapshot& package;
  // These two are empty until the bot has been loaded once.
  std::vector<plugin::Parameter> parameters{};
  plugin::Settings settings{};
  std::optional<Debugging> debugging{};
};

std::shared_ptr<const PythonTerms> terms_for(const PythonBot& bot, const Jail& jail,
                                             const plugin::Rules& rules);

}  // namespace arena::jail
