#pragma once

#include <array>
#include <optional>
#include <variant>

#include "admission/admission.hpp"
#include "contest/standings.hpp"
#include "run/plan.hpp"

namespace arena::run {

struct MatchSide {
  std::string name;
  contest::Tally tally{};
  std::optional<sim::RoundStatistics> rounds{};
  std::optional<sim::Fault> first_forfeit{};
};

struct MatchResult {
  std::unique_ptr<const plugin::Rules> rules;
  std::string seed;
  std::int64_t games = 0;
  std::array<MatchSide, 2> sides{};  // in the plan's order
  std::string digest{};
};

// Plays the plan's two named bots. If either does not load, gives both candidates instead.
std::variant<MatchResult, std::vector<admission::Candidate>> play_match(const Plan& plan,
                                                                        const Venue& venue,
                                                                        const Progress& progress);

}  // namespace arena::run
