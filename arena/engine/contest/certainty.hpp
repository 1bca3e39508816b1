// How far the standings can be trusted.
#pragma once

#include <optional>
#include <span>

#include "engine/contest/evidence.hpp"

namespace arena::contest {

// Intervals are at 95%.
struct Certainty {
  // If every stage has `scores`, the mean score a game in the last that it reached. Otherwise Elo.
  Estimate rating{};
  int best_rank = 0;
  int worst_rank = 0;
  bool ahead_of_next = false;
  // If not, about how many more games a match would show it, should its lead hold. None if it has
  // no lead, or if more games would be repeats.
  std::optional<std::int64_t> more_games{};
};

// Two entrants are compared as the last stage that both played ranks them: by mean scores if that
// has `scores`, and otherwise by their Elo ratings.
struct Yardstick {
  std::span<const Place> places;
  const Evidence* scores = nullptr;  // of its games, in which all have the same opponents
};

// One for each of the places. An entrant could rank above all that are not clearly better, and
// below all that are not clearly worse.
std::vector<Certainty> assess(std::span<const Place> places, const Evidence& evidence,
                              std::span<const Yardstick> stages);

}  // namespace arena::contest
