#pragma once

#include "views/pages/entrants.hpp"
#include "views/pages/play_stats.hpp"

namespace arena::views {

// All the games in which one pair met, as a page lists them. Side 0 is the entrant with the lower
// row number.
struct PageMatch {
  // If a match is longer, its later games count only in its totals.
  static constexpr std::size_t max_listed_games = 50'000;

  struct Game {
    store::GamePlace place;
    contest::Slot slot;
    int first_side = 0;  // the side that has the earlier seat
    bool has_moves = false;
    // These three are indexed by side.
    std::array<sim::Score, 2> scores{};
    std::array<sim::Result, 2> results{};
    std::array<std::optional<sim::Verdict>, 2> forfeits{};
  };

  // `seats` are by side.
  void add(const store::GamePlace& place, const store::StoredGame& game, contest::SeatPair seats,
           const sim::BySeat<PlayStats>& by_seat);
  // The entrant whose real name sorts first begins the first game, and pseudonyms must not reveal
  // that. So this lists the games in twos, in which side 0 begins first.
  // An odd game is dropped only with deals by pair: otherwise a lot says who begins it.
  void hide_order_of_names(contest::Deals deals);
  // Returns the PackedMatch of web/types.js. Adds the moves that it mentions to `named`.
  Json json(std::set<sim::Move>& named) const;

  std::array<Row, 2> rows{};
  std::array<PlayStats, 2> stats{};
  std::vector<Game> games{};
  Json::array_t tracks{};  // the replays of the first games
};

}  // namespace arena::views
