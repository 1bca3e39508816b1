#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sim/player.hpp"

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
};

struct Standing {
  int rank = 0;
  std::string name;
  Tally tally;
};

// By an entrant's name, then its opponent's.
using CrossTable = std::map<std::pair<std::string, std::string>, Tally>;

// Best first. Entrants that are tied share a rank (1, 1, 3), and stand in the order of their names.
std::vector<Standing> rank(const std::map<std::string, Tally>& tallies, Ranking ranking);

}  // namespace arena::contest
