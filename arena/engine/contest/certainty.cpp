#include "engine/contest/certainty.hpp"

#include <algorithm>
#include <cmath>

namespace arena::contest {
namespace {

// Returns each entrant's mean number of games per match, or 0 if it has no opponent. Opponents
// against whom it only repeats the same games do not count.
std::vector<double> games_per_match(const Evidence& evidence) {
  std::vector<double> games(evidence.entrants());
  std::vector<double> opponents(evidence.entrants());
  for (const auto& pair : evidence.pairs()) {
    if (pair.only_repeats()) continue;
    for (const auto entrant : pair.pair()) {
      games[entrant] += (pair.played().games - games[entrant]) / ++opponents[entrant];
      if (evidence.games_per_table() > 0) games[entrant] = evidence.games_per_table();
    }
  }
  return games;
}

}  // namespace

Comparison::Comparison(const Evidence& evidence, std::span<const StageMeasure> stages)
    : last_stages_(evidence.entrants()) {
  for (const auto& [places, scores, chosen_from] : stages) {
    auto& stage = scores_.emplace_back();
    if (scores != nullptr) stage.emplace(*scores, chosen_from);
    if (scores == nullptr && !ratings_) ratings_.emplace(evidence);
    for (const auto& place : places) last_stages_[place.entrant] = scores_.size() - 1;
  }
}

Estimate Comparison::rating(EntrantId entrant) const {
  return ratings_ ? ratings_->of(entrant) : scores_.at(last_stages_[entrant]).value().of(entrant);
}

Lead Comparison::lead(EntrantId one, EntrantId other) const {
  const auto& scores = scores_.at(std::min(last_stages_[one], last_stages_[other]));
  return scores ? scores->lead(one, other) : ratings_.value().lead(one, other);
}

void rank_by_rating(std::vector<Place>& places, const Comparison& comparison) {
  // Equal results can give ratings that differ in their last digits.
  const auto merit = [&](const Place& place) {
    return std::round(comparison.rating(place.entrant).value * 1e6);
  };
  std::ranges::sort(places, {},
                    [&](const Place& one) { return std::pair(-merit(one), one.entrant); });
  for (std::size_t index = 0; index < places.size(); ++index) {
    const bool level = index > 0 && merit(places[index]) == merit(places[index - 1]);
    places[index].rank = level ? places[index - 1].rank : static_cast<int>(index + 1);
  }
}

std::vector<Certainty> assess(std::span<const Place> places, const Evidence& evidence,
                              const Comparison& comparison) {
  std::vector<Certainty> found;
  for (const auto& place : places) {
    found.push_back({comparison.rating(place.entrant), 1, static_cast<int>(places.size())});
  }
  for (std::size_t one = 0; one < places.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      const auto lead = comparison.lead(places[one].entrant, places[other].entrant);
      if (std::abs(lead.size) <= lead.margin) continue;
      --found[lead.size > 0 ? one : other].worst_rank;
      ++found[lead.size > 0 ? other : one].best_rank;
    }
  }
  const auto games = games_per_match(evidence);
  for (std::size_t index = 0; index < places.size(); ++index) {
    const auto& place = places[index];
    auto& certainty = found[index];
    // A knockout can give an entrant a rank that its rating would not.
    certainty.best_rank = std::min(certainty.best_rank, place.rank);
    certainty.worst_rank = std::max(certainty.worst_rank, place.rank);
    if (index + 1 == places.size()) break;
    const auto& next = places[index + 1];
    const auto lead = comparison.lead(place.entrant, next.entrant);
    certainty.ahead_of_next = lead.is_clear();
    if (lead.is_clear()) continue;
    certainty.more_games =
        games_to_confirm(lead, std::max(games[place.entrant], games[next.entrant]));
  }
  return found;
}

}  // namespace arena::contest
