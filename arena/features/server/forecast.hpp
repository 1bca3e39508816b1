// Estimates how the ladder will stand when all its games are played, and which of the missing games
// would tell most about that.
#pragma once

#include "engine/store/summary.hpp"

namespace arena::server {

// What has been played of one match.
struct MatchProgress {
  explicit MatchProgress(const contest::Match& match)
      : entrants(match.entrants), missing(match.games()) {}

  void add(const store::StoredGame& game);

  contest::Entrants entrants;
  std::int64_t played = 0;
  std::int64_t missing;
  // These two are by member. A draw counts as half an opponent beaten.
  std::array<sim::Score, plugin::max_seats> scores{};
  std::array<double, plugin::max_seats> beaten{};
};

struct Forecast {
  // Of a bot of which nothing is known. Its square root is about 350 Elo.
  static constexpr double max_variance = 4;

  std::int64_t games = 0;
  std::int64_t missing = 0;
  double average = 0;  // see result_of; for a game, over those played and those still missing
  // The 95% interval of the rank that very many games would give it.
  int best_rank = 1;
  int worst_rank = 1;
  double strength = 0;  // a lead of 1 means odds of e to 1; always 0 if scores decide
  double variance = max_variance;
};

// Returns what ranks an entrant: its score, or its wins. Beating all other seats is one win.
double result_of(const contest::Tally& tally, const store::GameFacts& game);

// Returns a forecast for each entrant of a round robin.
std::vector<Forecast> forecasts_of(const store::Summary& summary,
                                   std::span<const MatchProgress> matches);

// Says how much a game would tell: most if its bots are little known, and equally strong.
class GameWorth {
 public:
  GameWorth(const store::Setup& setup, std::span<const Forecast> forecasts);

  // Returns a copy that counts only what a game tells about that entrant.
  GameWorth only_for(contest::EntrantId entrant) const;
  double operator()(const contest::Entrants& entrants) const;

 private:
  std::span<const Forecast> forecasts_;
  bool is_by_score_;
  std::vector<std::uint64_t> lots_;  // by entrant
  std::optional<contest::EntrantId> only_for_;
};

}  // namespace arena::server
