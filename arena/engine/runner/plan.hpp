// A plan is what the user asks for, in the configuration or with flags.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/admission/catalogue.hpp"
#include "engine/contest/limits.hpp"
#include "engine/contest/shard.hpp"
#include "engine/jail/compile/terms.hpp"
#include "engine/referee/referee.hpp"

namespace arena::runner {

// Asks for only those games that tell most.
struct Economy {
  bool until_sure = false;
  std::optional<std::chrono::steady_clock::time_point> deadline{};

  bool is_wanted() const { return until_sure || deadline; }
};

struct Plan {
  std::string name;
  std::optional<std::string> seed;
  std::optional<admission::PluginName> game;
  std::vector<plugin::Assignment> game_settings;
  std::optional<admission::PluginName> folder;  // of entrants
  std::vector<admission::PluginName> bots;      // besides those in the folder
  // This is the only stage, unless there are `stages`. It also gives them their default numbers of
  // games and of Swiss rounds.
  contest::Stage tournament;
  std::vector<contest::Stage> stages;
  std::optional<contest::Shard> shard;
  Economy economy;
  bool record_moves = true;
  contest::Limits limits;
  compile::Options compiling;
};

std::vector<contest::Stage> stages_of(const Plan& plan);

// Sets one value of a plan.
using PlanChange = std::function<void(Plan&)>;

// A value that is written the same way in the configuration and after a flag.
struct PlanKey {
  std::string_view section;  // empty at the top of the file
  std::string_view key;
  PlanChange (*parse)(std::string_view text);  // throws InputError
};

std::span<const PlanKey> plan_keys();
// The key must exist.
const PlanKey& plan_key(std::string_view key);

// The resources that a run uses. Nothing in here changes a result.
struct Machine {
  admission::Catalogue catalogue;
  jail::Jail jail;
  referee::Parallelism parallelism;
  bool trusts_sources = false;  // they are compiled even where nothing keeps them from any file

  compile::Compiler compiler(compile::Options options = {}) const {
    return catalogue.compiler(std::move(options), !trusts_sources);
  }
};

// How far one step of a command has come.
struct Step {
  std::string name;  // such as "Playing"
  double done = 0;
  double total = 0;
  // Set if the parts of the step differ too much for its pace so far to tell.
  std::optional<Duration> time_left{};
  bool has_deadline = false;  // if so, the time left is no estimate, and covers later steps too
};
using Progress = std::function<void(const Step& step)>;

// Returns the machine's parallelism, set up to report any wait for a quiet machine to `progress`.
referee::Parallelism parallelism_of(const Machine& machine, const Progress& progress);
// Returns a machine that tries an undecided game or check once more, but never waits.
Machine without_waiting(Machine machine);

// Returns the message for a command that needs a game and has none.
std::string missing_game_message(const admission::Catalogue& catalogue);

}  // namespace arena::runner
