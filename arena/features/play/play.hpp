// `arena play`: a match in which one side is a person, or several are.
#pragma once

#include <variant>

#include "engine/runner/check.hpp"
#include "engine/runner/match_scorer.hpp"
#include "features/play/person_game.hpp"
#include "features/play/play_plan.hpp"

namespace arena::play {

struct PlayResult {
  runner::MatchResult match;  // the person is its first side
  bool is_finished = true;
  std::filesystem::path save{};
  std::string own_game{};  // the game's path; empty for a shipped game
};

// Continues the games in `save`, which must match the plan. Returns a CheckResult if a bot does
// not load.
std::variant<PlayResult, runner::CheckResult> play_people(const PlayPlan& plan, SaveFile& save,
                                                          const runner::Machine& machine,
                                                          Terminal& terminal);

}  // namespace arena::play
