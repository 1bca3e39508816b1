// Estimates how much of the standings could be due to chance.
#pragma once

#include <optional>
#include <span>

#include "engine/contest/mean_scores.hpp"
#include "engine/contest/ratings.hpp"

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
  const Evidence* scores = nullptr;    // set only if all entrants had the same opponents
  const Field* chosen_from = nullptr;  // set if only chosen games were played
};

// Says how strong the entrants are, by the measures of their stages.
class Comparison {
 public:
  Comparison(const Evidence& evidence, std::span<const StageMeasure> stages);

  Estimate rating(EntrantId entrant) const;
  Lead lead(EntrantId one, EntrantId other) const;

 private:
  std::optional<Ratings> ratings_;
  std::vector<std::optional<MeanScores>> scores_;  // by stage
  std::vector<std::size_t> last_stages_;           // by entrant
};

// Sorts the places by rating, the best first, and gives them their ranks. That is for chosen games,
// in which a tally says little without its opponents.
void rank_by_rating(std::vector<Place>& places, const Comparison& comparison);

// Returns one result for each place. An entrant could rank above everyone who is not clearly
// better, and below everyone who is not clearly worse.
std::vector<Certainty> assess(std::span<const Place> places, const Evidence& evidence,
                              const Comparison& comparison);

}  // namespace arena::contest
