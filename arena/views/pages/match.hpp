#pragma once

#include "views/pages/conduct.hpp"
#include "views/pages/lineup.hpp"

namespace arena::views {

// All the games of one pair, as a page has them. Side 0 is the one with the lower line.
class PageMatch {
 public:
  // The later games of a longer match only count in its totals.
  static constexpr std::size_t most_listed = 50'000;

  struct Game {
    store::GamePlace place;
    contest::Slot slot;
    int first_side = 0;  // has seat 0
    bool has_moves = false;
    // These are by side.
    std::array<sim::Score, 2> scores{};
    std::array<sim::Result, 2> results{};
    std::array<std::optional<sim::Verdict>, 2> forfeits{};
  };

  PageMatch(std::array<Line, 2> lines, const PageLineup& lineup) : lines_(lines) {
    conduct_[0].tally = lineup.tally_between(lines[0], lines[1]);
    conduct_[1].tally = lineup.tally_between(lines[1], lines[0]);
  }

  void add(const store::GamePlace& place, const store::StoredGame& game, int first_side,
           const sim::BySeat<Conduct>& conduct);
  // Seats alternate from the real name that sorts first, which pseudonyms must not give away. So
  // this lists games in twos, with side 0 first in the first, and leaves out one that is left over.
  void hide_order_of_names();
  // Of the first game that has none yet.
  void add_track(Json track) { tracks_.push_back(std::move(track)); }

  const std::array<Line, 2>& lines() const { return lines_; }
  const std::vector<Game>& games() const { return games_; }
  Json take_tracks() { return std::exchange(tracks_, {}); }
  std::size_t tracks() const { return tracks_.size(); }
  // Returns a PackedMatch of web/types.js whose last part, the list of tracks, is still empty.
  // Adds the moves that it mentions to `named`.
  Json json(std::set<sim::Move>& named) const;

 private:
  std::array<Line, 2> lines_;
  std::array<Conduct, 2> conduct_;
  std::vector<Game> games_;
  Json::array_t tracks_;
};

}  // namespace arena::views
