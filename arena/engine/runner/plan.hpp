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

// Reports how far a step has come. `step` is a word, such as "Playing".
using Progress = std::function<void(std::string_view step, double done, double total)>;

// Returns the machine's parallelism, set up to report any wait for a quiet machine to `progress`.
referee::Parallelism parallelism_of(const Machine& machine, const Progress& progress);
// Returns a machine that tries an undecided game or check once more, but never waits.
Machine without_waiting(Machine machine);

// Returns the message for a command that needs a game and has none.
std::string missing_game_message(const admission::Catalogue& catalogue);

}  // namespace arena::runner
