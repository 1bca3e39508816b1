// The options that several commands share, and the plan and machine that follow from them.
// Everything here throws InputError.
#pragma once

#include <map>

#include "base/room_shares.hpp"
#include "common/cli/command_line.hpp"
#include "engine/runner/plan.hpp"

namespace arena::cli {

// The flags that override the configuration.
struct PlanOptions {
  std::optional<std::string> game;
  std::vector<plugin::Assignment> game_settings;
  std::optional<std::string> folder;                       // of entrants
  std::map<std::string_view, runner::PlanChange> changes;  // by the configuration's key

  bool has(std::string_view key) const { return changes.contains(key); }
};

struct ParallelismOptions {
  std::optional<int> jobs;
  std::optional<int> lanes;
};

// Adds the flag for a key of the configuration: --move-time for "move_time".
void add_key_option(Command& command, PlanOptions& options, std::string_view key, const char* kind,
                    const std::string& help);
void add_compile_options(Command& command, PlanOptions& options);
// Adds the limits on a bot's time and memory while it plays.
void add_limit_options(Command& command, PlanOptions& options);
// Adds the options for the game, its parameters, the seed, the limits and the compilers.
void add_game_options(Command& command, PlanOptions& options, const char* seed_help);
void add_determinism_option(Command& command, PlanOptions& options);
void add_jobs_option(Command& command, ParallelismOptions& parallelism, const char* help);
// Adds --games, --jobs and --lanes.
void add_play_options(Command& command, PlanOptions& options, ParallelismOptions& parallelism);
void add_lanes_option(Command& command, ParallelismOptions& parallelism);
void add_trust_flag(Command& command, bool& trust_game);
void add_pseudonyms_flag(Command& command, bool& pseudonyms);

// Returns a plan with only the game's settings, the limits and the compile options.
runner::Plan plan_without_game(const PlanOptions& options);
// Overrides the plan with the flags. Afterwards the plan has a game.
void apply_options(const PlanOptions& options, const admission::Catalogue& catalogue,
                   runner::Plan& plan, const std::string& game_origin = "--game");
// Returns the plan for a command whose operands are bots.
runner::Plan plan_of_named_bots(const std::vector<std::string>& bots, const PlanOptions& options,
                                const admission::Catalogue& catalogue);

// Also divides the room among the jobs, and throws MachineError if not even one game fits.
runner::Machine machine_of(
    bool allow_no_landlock, const ParallelismOptions& parallelism = {},
    HostNeeds (*host_needs)() = [] { return HostNeeds(); });

}  // namespace arena::cli
