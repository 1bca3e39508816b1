// `arena play`: a match in which one side is a person, or both are.
#pragma once

#include <variant>

#include "engine/runner/check.hpp"
#include "engine/runner/match_scorer.hpp"
#include "features/play/play_plan.hpp"
#include "features/play/seated_game.hpp"

namespace arena::play {

struct PlayResult {
  runner::MatchResult match;  // the person first
  bool is_finished = true;
  std::filesystem::path save{};
  std::string own_game{};  // its path; empty for a shipped one
};

// Continues what `save` holds, which must be what the plan asks for. If the bot does not load,
// gives its candidate instead.
std::variant<PlayResult, runner::CheckResult> play_people(const PlayPlan& plan, SaveFile& save,
                                                          const runner::Machine& machine,
                                                          Room& room);

// The names of the house bots that agree to play the plan's game.
std::vector<std::string> house_opponents(const runner::Plan& plan, const runner::Machine& machine);

// Throws InputError unless that bot does.
void require_opponent(const admission::Mention& bot, const runner::Plan& plan,
                      const runner::Machine& machine);

}  // namespace arena::play
