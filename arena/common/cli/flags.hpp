// From flags to the values that the layers below take. All throw InputError.
#pragma once

#include "common/cli/command_line.hpp"
#include "engine/runner/contest.hpp"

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
runner::Plan configured_plan(const CommandLine& line, const std::filesystem::path& configuration);

// Under pseudonyms, if those are asked for.
runner::ContestResult as_shown(const CommandLine& line, runner::ContestResult result);

runner::Machine venue_of(const CommandLine& line);

// Only those that are keys of the configuration too.
void apply_key_flags(const CommandLine& line, runner::Plan& plan);

// Flags override what the plan has. Afterwards it has a game.
void apply_flags(const CommandLine& line, const admission::Catalogue& catalogue, runner::Plan& plan,
                 const std::string& game_origin = "--game");

// For a command whose operands are games. It has none of its own.
runner::Plan plan_of_named_games(const CommandLine& line);

// For a command whose operands are bots.
runner::Plan plan_of_named_bots(const CommandLine& line, const admission::Catalogue& catalogue);

}  // namespace arena::cli
