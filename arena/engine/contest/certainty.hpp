// Estimates how much of the standings could be due to chance.
#pragma once

#include <optional>
#include <span>

#include "engine/contest/evidence.hpp"

namespace arena::contest {

// All intervals are 95% confidence intervals.
struct Certainty {
  // The Elo rating. If every stage has `scores`, it is the mean score per game in the entrant's
  // last stage.
  Estimate rating{};
  int best_rank = 0;
  int worst_rank = 0;
  bool ahead_of_next = false;
  // About how many more games would show that it is ahead of the next, if its lead holds. None if
  // it has no lead, or if more games would only be repeats.
  std::optional<std::int64_t> more_games{};
};

// Two entrants are compared by the last stage that both played. The measure is their mean score if
// that stage has `scores`, and otherwise their Elo rating.
struct StageMeasure {
  std::span<const Place> places;
  const Evidence* scores = nullptr;  // set only if all entrants had the same opponents
};

// Returns one result for each place. An entrant could rank above everyone who is not clearly
// better, and below everyone who is not clearly worse.
std::vector<Certainty> assess(std::span<const Place> places, const Evidence& evidence,
                              std::span<const StageMeasure> stages);

}  // namespace arena::contest
