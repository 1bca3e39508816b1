#include "features/server/forecast.hpp"

#include <algorithm>
#include <cmath>

namespace arena::server {
namespace {

double chance_against(const Forecast& one, const Forecast& other) {
  return 1 / (1 + std::exp(other.strength - one.strength));
}

// How likely the results are, as a function of one entrant's strength: the slope of its logarithm,
// and its curvature. The second curvature allows for the doubt about the opponents.
struct Likelihood {
  double slope = 0;
  double curvature = 0;
  double information = 0;
};

void add_match(const MatchProgress& match, std::span<const Forecast> forecasts,
               std::vector<Likelihood>& likelihoods) {
  const int seats = match.entrants.size();
  const auto played = static_cast<double>(match.played);
  // Further games against the same opponents say less and less about the others. The meetings at
  // one table are not independent either.
  const double games = played / (1 + 0.1 * std::max(played - seats, 0.0)) * 3 / (seats + 1);
  for (int member = 0; member < seats; ++member) {
    auto& own = likelihoods[match.entrants[member]];
    own.slope += games * match.beaten[member] / played;
    for (int other = 0; other < seats; ++other) {
      if (other == member) continue;
      const auto& opponent = forecasts[match.entrants[other]];
      const double chance = chance_against(forecasts[match.entrants[member]], opponent);
      const double curvature = games * chance * (1 - chance);
      own.slope -= games * chance;
      own.curvature += curvature;
      own.information += curvature / (1 + curvature * opponent.variance);
    }
  }
}

// Fits the Bradley-Terry model, with strengths from a normal distribution whose spread is estimated
// too (empirical Bayes). The standings' ratings would put a bot that has won its only two games
// above one that has won 20 of 24.
void add_strengths(std::span<const MatchProgress> matches, std::vector<Forecast>& forecasts) {
  constexpr int steps = 40;
  constexpr double usual_spread = 2;  // a variance, which counts as much as this many entrants:
  constexpr double weight_of_usual_spread = 5;
  double spread = usual_spread;
  for (int step = 0; step < steps; ++step) {
    std::vector<Likelihood> likelihoods(forecasts.size());
    for (const auto& match : matches) {
      if (match.played > 0) add_match(match, forecasts, likelihoods);
    }
    double squares = weight_of_usual_spread * usual_spread;
    double count = weight_of_usual_spread;
    for (std::size_t entrant = 0; entrant < forecasts.size(); ++entrant) {
      auto& forecast = forecasts[entrant];
      const auto& [slope, curvature, information] = likelihoods[entrant];
      // It is half a step of Newton's method, because the opponents move at the same time.
      forecast.strength += (slope - forecast.strength / spread) / (curvature + 1 / spread) / 2;
      forecast.variance = 1 / (information + 1 / spread);
      if (forecast.games == 0) continue;
      squares += forecast.strength * forecast.strength + forecast.variance;
      ++count;
    }
    if (step >= steps / 4) spread = squares / count;
  }
}

// A missing game counts with its chance of being won. So a bot gains nothing by having met weak
// opponents first.
void add_expected_wins(std::span<const MatchProgress> matches, std::vector<Forecast>& forecasts) {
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

  void add(double mean) {
    ++count;
    sum += mean;
    squares += mean * mean;
  }
  double mean() const { return count > 0 ? sum / count : 0; }
  double deviations() const { return std::max(0.0, squares - sum * mean()); }
};

// What is known of an entrant's strength, or of its mean score.
struct Belief {
  double mean = 0;
  double variance = 0;
};

// Returns what each entrant will score against an opponent that it has not met. Those that it has
// met are a random sample. A small one says little, so the field's figures are mixed in.
std::vector<Belief> beliefs_from(std::span<const MatchMeans> entrants) {
  constexpr double weight_of_field = 4;
  MatchMeans all;
  double within = 0;
  double repeats = 0;
  for (const auto& one : entrants) {
    all = {all.count + one.count, all.sum + one.sum, all.squares + one.squares};
    within += one.deviations();
    repeats += std::max(one.count - 1, 0.0);
  }
  // The variance of all the matches' means is partly between entrants, and partly within each.
  const double total = all.deviations() / std::max(all.count - 1, 1.0);
  within = (within + weight_of_field * total / 2) / (repeats + weight_of_field);
  const double between = std::max(total - within, total / 5);
  std::vector<Belief> beliefs;
  for (const auto& one : entrants) {
    const double own =
        (one.deviations() + weight_of_field * within) / (one.count + weight_of_field);
    const double trust = total > 0 ? between * one.count / (between * one.count + own) : 0;
    beliefs.push_back({std::lerp(all.mean(), one.mean(), trust), (1 - trust) * between});
  }
  return beliefs;
}

// A missing game counts with the mean score of its match, if that has begun. Returns the variance
// of each entrant's forecast that comes from its other matches.
std::vector<double> add_expected_scores(std::span<const MatchProgress> matches,
                                        std::vector<Forecast>& forecasts) {
  std::vector<MatchMeans> means(forecasts.size());
  std::vector<double> unmet_games(forecasts.size());
  for (const auto& match : matches) {
    const auto missing = static_cast<double>(match.missing);
    for (int member = 0; member < match.entrants.size(); ++member) {
      const auto entrant = match.entrants[member];
      if (match.played == 0) {
        unmet_games[entrant] += missing;
        continue;
      }
      const double mean =
          static_cast<double>(match.scores[member]) / static_cast<double>(match.played);
      means[entrant].add(mean);
      forecasts[entrant].average += missing * mean;
    }
  }
  const auto beliefs = beliefs_from(means);
  std::vector<double> variances;
  for (std::size_t entrant = 0; entrant < forecasts.size(); ++entrant) {
    auto& forecast = forecasts[entrant];
    forecast.average += unmet_games[entrant] * beliefs[entrant].mean;
    forecast.variance = Forecast::max_variance / (1 + 2 * means[entrant].count);
    const auto games = std::max(static_cast<double>(forecast.games + forecast.missing), 1.0);
    variances.push_back(unmet_games[entrant] / games * beliefs[entrant].variance);
  }
  return variances;
}

// An entrant's best rank is the one at the top of its interval, if the others have some bad luck.
void add_possible_ranks(std::span<const Belief> beliefs, std::vector<Forecast>& forecasts) {
  for (std::size_t one = 0; one < beliefs.size(); ++one) {
    const auto rank_at = [&](double deviations) {
      const double value = beliefs[one].mean + deviations * std::sqrt(beliefs[one].variance);
      Belief rank{1, 0};
      for (const auto& other : beliefs) {
        const double lead = (value - other.mean) / std::sqrt(2 * other.variance + 1e-12);
        const double is_ahead = &other == &beliefs[one] ? 0 : std::erfc(lead) / 2;
        rank = {rank.mean + is_ahead, rank.variance + is_ahead * (1 - is_ahead)};
      }
      const double edge = rank.mean - std::copysign(std::sqrt(rank.variance), deviations);
      return std::clamp(static_cast<int>(std::lround(edge)), 1, static_cast<int>(beliefs.size()));
    };
    forecasts[one].best_rank = rank_at(contest::z95);
    forecasts[one].worst_rank = rank_at(-contest::z95);
  }
}

}  // namespace

void MatchProgress::add(const store::StoredGame& game) {
  ++played;
  --missing;
  for (int seat = 0; seat < game.slot.seats(); ++seat) {
    const int member = game.slot.member_at(seat);
    scores[member] += game.record.scores[seat];
    beaten[member] += static_cast<double>(contest::tally_of_game(game.record, seat).half_wins) / 2;
  }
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
  const bool is_by_score = game.ranking == contest::Ranking::by_score;
  std::vector<double> variances;
  if (is_by_score) {
    variances = add_expected_scores(matches, forecasts);
  } else {
    add_strengths(matches, forecasts);
    add_expected_wins(matches, forecasts);
  }
  std::vector<Belief> beliefs(forecasts.size());
  for (const auto& standing : summary.standings) {
    auto& forecast = forecasts[standing.entrant];
    const auto games = std::max(static_cast<double>(forecast.games + forecast.missing), 1.0);
    forecast.average /= games;
    auto& belief = beliefs[standing.entrant] = {forecast.strength, forecast.variance};
    if (!is_by_score) continue;
    // The luck of the games so far counts as far as they are a part of all.
    const double luck = (standing.rating.high - standing.rating.value) / contest::z95;
    belief = {forecast.average, variances[standing.entrant] +
                                    luck * luck * static_cast<double>(forecast.games) / games};
  }
  add_possible_ranks(beliefs, forecasts);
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
