// `arena play`: a match in which one side is a person, or both are.
#pragma once

#include <variant>

#include "run/check.hpp"
#include "run/match_scorer.hpp"
#include "run/play_plan.hpp"
#include "run/seated_game.hpp"

namespace arena::run {

struct PlayResult {
  MatchResult match;  // the person first
  bool is_finished = true;
  std::filesystem::path save{};
  std::string own_game{};  // its path; empty for a shipped one
};

// Continues what `save` holds, which must be what the plan asks for. If the bot does not load,
// gives its candidate instead.
std::variant<PlayResult, CheckResult> play_people(const PlayPlan& plan, store::SaveFile& save,
                                                  const Venue& venue, Room& room);

// The names of the house bots that agree to play the plan's game.
std::vector<std::string> house_opponents(const Plan& plan, const Venue& venue);

// Throws InputError unless that bot does.
void require_opponent(const admission::Mention& bot, const Plan& plan, const Venue& venue);

}  // namespace arena::run
