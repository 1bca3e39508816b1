// From flags to the values that the layers below take. All throw InputError.
#pragma once

#include "cli/command_line.hpp"
#include "run/contest.hpp"

namespace arena::cli {

// `wanted` follows "name" in the message.
void require_operands(const CommandLine& line, std::size_t fewest, std::size_t most,
                      const std::string& wanted);
std::string required_value(const CommandLine& line, const std::string& flag,
                           const std::string& wanted);
void refuse_empty_values(const CommandLine& line);

// The operand, or else ./arena.toml. Empty if there is neither.
std::filesystem::path configuration_of(const CommandLine& line);
// Before the flags are applied.
run::Plan configured_plan(const CommandLine& line, const std::filesystem::path& configuration);

// Under pseudonyms, if those are asked for.
run::ContestResult as_shown(const CommandLine& line, run::ContestResult result);

run::Venue venue_of(const CommandLine& line);

// Only those that are keys of the configuration too.
void apply_key_flags(const CommandLine& line, run::Plan& plan);

// Flags override what the plan has. Afterwards it has a game.
void apply_flags(const CommandLine& line, const admission::Catalogue& catalogue, run::Plan& plan,
                 const std::string& game_origin = "--game");

// For a command whose operands are games. It has none of its own.
run::Plan plan_of_named_games(const CommandLine& line);

// For a command whose operands are bots.
run::Plan plan_of_named_bots(const CommandLine& line, const admission::Catalogue& catalogue);

}  // namespace arena::cli
