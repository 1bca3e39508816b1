#pragma once

#include "engine/admission/game_trial.hpp"
#include "engine/runner/plan.hpp"

namespace arena::contests {

struct CheckedGame {
  std::string name;
  admission::GameReport report;
};

struct GamesResult {
  std::vector<CheckedGame> games;
};

// Runs the generic suite on each, with the plan's settings and limits. Throws InputError if one is
// a bot.
GamesResult check_games(const std::vector<std::string>& mentions, const runner::Plan& plan,
                        const runner::Machine& machine);

}  // namespace arena::contests
