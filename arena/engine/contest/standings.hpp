#pragma once

#include <optional>
#include <vector>

#include "engine/contest/schedule.hpp"
#include "engine/sim/heat.hpp"

namespace arena::contest {

enum class Ranking { by_wins, by_score };

Ranking ranking_of(const arena_game& game);

// One entrant's games, against one opponent or all.
struct Tally {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::int64_t forfeits = 0;  // among the losses
  sim::Score score = 0;
  // 2 for each opponent that it beat in a game, and 1 for each that it was level with.
  std::int64_t half_wins = 2 * wins + draws;

  void add(const Tally& more);
  std::int64_t games() const { return wins + draws + losses; }
  // Returns the number by which entrants are ranked: the score, or the opponents beaten.
  std::int64_t merit(Ranking ranking) const {
    return ranking == Ranking::by_wins ? half_wins : score;
  }
};

// Returns the tally of a single game, for the entrant in that seat.
Tally tally_of_game(const sim::GameRecord& game, int seat);
// The same, as if only the other seat had played against it.
Tally tally_against(const sim::GameRecord& game, int seat, int other);

// How an entrant did in a stage.
struct Place {
  EntrantId entrant = 0;
  int rank = 0;
  Tally tally{};
  int half_points = 0;  // for Swiss matches
  int opponents_half_points = 0;
};

// Sorts the best first: by points, then opponents' points, then merit. Equal entrants share a rank
// (1, 1, 3), and keep their order. With more than two seats, merit is taken per game.
void rank(std::vector<Place>& places, Ranking ranking, int seats = 2);

// A match or a bye in a knockout or a Swiss. With more than two seats it is a group, whose sides
// are in the order of their results once all its games are played.
struct Pairing {
  struct Side {
    EntrantId entrant = 0;
    int seed = 0;  // from 1
    Tally tally{};
  };

  std::vector<Side> sides;  // the better seed first, and alone if it has a bye
  int tiebreaks = 0;        // extra pairs of games
  std::optional<std::size_t> winner{};
  int going_on = 0;  // how many of a finished knockout group's sides are through
};

struct StageResult {
  std::vector<Place> places;                    // best first
  std::vector<std::vector<Pairing>> bracket{};  // by round
  bool finished = true;
  std::vector<std::vector<Pairing>> swiss_rounds{};  // a drawn or unfinished match has no winner
};

}  // namespace arena::contest
