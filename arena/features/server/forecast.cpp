#include "features/server/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace arena::server {
namespace {

constexpr double elo_per_strength = 400 / std::numbers::ln10;

double chance_against(const Forecast& one, const Forecast& other) {
  return 1 / (1 + std::exp(other.strength - one.strength));
}

// A missing game counts with the chance of winning that the ratings give. So a bot gains nothing by
// having met weak opponents first.
void add_expected_wins(const store::Summary& summary, std::span<const MatchProgress> matches,
                       std::vector<Forecast>& forecasts) {
  for (const auto& standing : summary.standings) {
    auto& forecast = forecasts[standing.entrant];
    const auto& [elo, low, high] = standing.rating;
    if (forecast.games == 0) continue;
    forecast.strength = elo / elo_per_strength;
    forecast.variance = std::min(std::pow((high - low) / (2 * contest::z95 * elo_per_strength), 2),
                                 Forecast::max_variance);
  }
  for (const auto& match : matches) {
    const double weight = static_cast<double>(match.missing) / (match.entrants.size() - 1);
    for (const auto& one : match.entrants) {
      for (const auto& other : match.entrants) {
        if (&one != &other)
          forecasts[one].average += weight * chance_against(forecasts[one], forecasts[other]);
      }
    }
  }
}

// The mean scores of the matches that one entrant has begun.
struct MatchMeans {
  double count = 0;
  double sum = 0;
  double squares = 0;
  double unmet = 0;  // its other matches

  void add(double mean) {
    ++count;
    sum += mean;
    squares += mean * mean;
  }
  double mean() const { return count > 0 ? sum / count : 0; }
  double deviations() const { return std::max(0.0, squares - sum * mean()); }
};

// Returns the variance of each entrant's forecast. The opponents that it has met are a random
// sample of all. A small sample says little about its own spread, so the field's is mixed in.
std::vector<double> variances_of(std::span<const MatchMeans> entrants) {
  constexpr double weight_of_field = 4;
  MatchMeans all;
  for (const auto& one : entrants)
    all = {all.count + one.count, all.sum + one.sum, all.squares + one.squares};
  const double spread_of_field = all.deviations() / std::max(all.count - 1, 1.0);
  std::vector<double> variances;
  for (const auto& one : entrants) {
    const double spread =
        (one.deviations() + weight_of_field * spread_of_field) / (one.count - 1 + weight_of_field);
    variances.push_back(one.count == 0 ? HUGE_VAL
                                       : spread / one.count * one.unmet / (one.count + one.unmet));
  }
  return variances;
}

// A missing game counts with the mean score of its match, or else with that of the bot's other
// matches. Returns the variances.
std::vector<double> add_expected_scores(std::span<const MatchProgress> matches,
                                        std::vector<Forecast>& forecasts) {
  std::vector<MatchMeans> means(forecasts.size());
  for (const bool is_begun : {true, false}) {
    for (const auto& match : matches) {
      if ((match.played > 0) != is_begun) continue;
      for (int member = 0; member < match.entrants.size(); ++member) {
        auto& own = means[match.entrants[member]];
        const double mean =
            is_begun ? static_cast<double>(match.scores[member]) / static_cast<double>(match.played)
                     : own.mean();
        forecasts[match.entrants[member]].average += static_cast<double>(match.missing) * mean;
        if (is_begun) own.add(mean);
        own.unmet += is_begun ? 0 : 1;
      }
    }
  }
  for (std::size_t entrant = 0; entrant < forecasts.size(); ++entrant)
    forecasts[entrant].variance = Forecast::max_variance / (1 + 2 * means[entrant].count);
  return variances_of(means);
}

void add_possible_ranks(std::span<const double> variances, std::vector<Forecast>& forecasts) {
  for (std::size_t one = 0; one < forecasts.size(); ++one) {
    auto& forecast = forecasts[one];
    forecast.best_rank = 1;
    forecast.worst_rank = static_cast<int>(forecasts.size());
    for (std::size_t other = 0; other < forecasts.size(); ++other) {
      const double lead = forecast.average - forecasts[other].average;
      const double margin = contest::z95 * std::sqrt(variances[one] + variances[other]);
      forecast.best_rank += lead < -margin ? 1 : 0;
      forecast.worst_rank -= lead > margin ? 1 : 0;
    }
  }
}

}  // namespace

void MatchProgress::add(const store::StoredGame& game) {
  ++played;
  --missing;
  for (int seat = 0; seat < game.slot.seats(); ++seat)
    scores[game.slot.member_at(seat)] += game.record.scores[seat];
}

double result_of(const contest::Tally& tally, const store::GameFacts& game) {
  const auto merit = static_cast<double>(tally.merit(game.ranking));
  return game.ranking == contest::Ranking::by_score ? merit : merit / (2 * (game.seats - 1));
}

std::vector<Forecast> forecasts_of(const store::Summary& summary,
                                   std::span<const MatchProgress> matches) {
  const auto& game = summary.setup.game;
  std::vector<Forecast> forecasts(summary.setup.field.size());
  for (const auto& standing : summary.standings)
    forecasts[standing.entrant] = {standing.tally.games(), 0, result_of(standing.tally, game)};
  for (const auto& match : matches) {
    for (const auto entrant : match.entrants) forecasts[entrant].missing += match.missing;
  }
  std::vector<double> variances;
  if (game.ranking == contest::Ranking::by_score) {
    variances = add_expected_scores(matches, forecasts);
  } else {
    add_expected_wins(summary, matches, forecasts);
  }
  for (auto& forecast : forecasts)
    forecast.average /= std::max(static_cast<double>(forecast.games + forecast.missing), 1.0);
  // With wins, the intervals of the ratings already allow for the opponents not yet met.
  if (!variances.empty()) add_possible_ranks(variances, forecasts);
  return forecasts;
}

GameWorth::GameWorth(const store::Setup& setup, std::span<const Forecast> forecasts)
    : forecasts_(forecasts), is_by_score_(setup.game.ranking == contest::Ranking::by_score) {
  for (const auto& entrant : setup.field)
    lots_.push_back(hash_to_number(Hasher("lot").text(setup.seed).text(entrant.name).finish()));
}

GameWorth GameWorth::only_for(contest::EntrantId entrant) const {
  auto copy = *this;
  copy.only_for_ = entrant;
  return copy;
}

double GameWorth::operator()(const contest::Entrants& entrants) const {
  double gain = 0;  // by how much the game would lower the variances
  std::uint64_t lot = 1;
  for (const auto one : entrants) {
    lot *= lots_[one] | 1U;
    if (only_for_ && one != only_for_) continue;
    for (const auto other : entrants) {
      if (other == one) continue;
      const double chance = chance_against(forecasts_[one], forecasts_[other]);
      const double information = chance * (1 - chance);
      const double own = forecasts_[one].variance;
      // A mean score is fair only if the opponents are chosen by lot.
      const double theirs = is_by_score_ ? 0 : forecasts_[other].variance;
      gain += own * own * information / (1 + information * (own + theirs));
    }
  }
  // The bounds keep a slow game from getting ahead of far quicker ones. The lot decides between
  // games of equal worth, so that the alphabet does not.
  return (0.002 + gain / (1 + 2 * gain)) * (1 + static_cast<double>(lot >> 48U) / (1U << 20U));
}

}  // namespace arena::server
