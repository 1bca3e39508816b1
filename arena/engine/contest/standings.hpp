#pragma once

#include <optional>
#include <vector>

#include "engine/contest/schedule.hpp"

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

  void add(sim::Result result, sim::Score game_score, bool forfeited);
  void add(const Tally& more);
  std::int64_t games() const { return wins + draws + losses; }
  // Returns the number by which entrants are ranked: the score, or 2 per win and 1 per draw.
  std::int64_t merit(Ranking ranking) const {
    return ranking == Ranking::by_wins ? 2 * wins + draws : score;
  }
};

using Tallies = ByMember<Tally>;

// How an entrant did in a stage.
struct Place {
  EntrantId entrant = 0;
  int rank = 0;
  Tally tally{};
  int half_points = 0;  // for Swiss matches
  int opponents_half_points = 0;
};

// Sorts the best first: by points, then opponents' points, then merit. Equal entrants share a rank
// (1, 1, 3), and keep their order.
void rank(std::vector<Place>& places, Ranking ranking);

// A match or a bye in a knockout or a Swiss.
struct Pairing {
  struct Side {
    EntrantId entrant = 0;
    int seed = 0;  // from 1
    Tally tally{};
  };

  std::vector<Side> sides;  // the better seed first, and alone if it has a bye
  int tiebreaks = 0;        // extra pairs of games
  std::optional<std::size_t> winner{};
};

struct StageResult {
  std::vector<Place> places;                    // best first
  std::vector<std::vector<Pairing>> bracket{};  // by round
  bool finished = true;
  std::vector<std::vector<Pairing>> swiss_rounds{};  // a drawn or unfinished match has no winner
};

}  // namespace arena::contest
