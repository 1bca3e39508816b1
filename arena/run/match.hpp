#pragma once

#include <array>
#include <optional>
#include <variant>

#include "contest/standings.hpp"
#include "run/check.hpp"

namespace arena::run {

struct MatchSide {
  std::string name;
  contest::Tally tally{};
  std::optional<sim::RoundStatistics> rounds{};
  std::optional<sim::Fault> first_forfeit{};
};

struct LoggedGame {
  std::int64_t number = 0;  // from 1
  sim::BySeat<std::string> names;
  sim::GameRecord record;  // with its journal
};

struct MatchResult {
  std::unique_ptr<const plugin::Rules> rules;
  std::string seed;
  std::int64_t games = 0;
  std::array<MatchSide, 2> sides{};  // in the plan's order
  std::string digest{};
  std::vector<LoggedGame> log{};  // the first games, up to a limit, if the plan asks for it
};

// Plays the plan's two named bots. If either does not load, gives both candidates instead.
std::variant<MatchResult, CheckResult> play_match(const Plan& plan, const Venue& venue,
                                                  const Progress& progress);

}  // namespace arena::run
