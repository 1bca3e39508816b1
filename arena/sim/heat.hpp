// The one game loop.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sim/journal.hpp"
#include "sim/player.hpp"
#include "sim/rounds.hpp"

namespace arena::sim {

// A game to be played. A player may have seats in any number of a heat's games.
struct Fixture {
  BySeat<Player*> players{};
  BySeat<arena_random> streams{};
  arena_random chance{};
};

struct GameRecord {
  BySeat<Score> scores{};
  BySeat<Result> results{};
  BySeat<std::optional<Fault>> faults;
  std::int64_t turns = 0;
  Hash hash{};        // of the moves, scores, results and who forfeited
  std::string moves;  // see MoveLog; empty unless asked for
  std::optional<BySeat<RoundStatistics>> rounds;
  std::optional<Journal> journal;
};

struct Recording {
  bool moves = false;
  bool rounds = false;   // ignored unless the game has rounds
  bool journal = false;  // for players that have one lane each
};

// Told now and then how many games' worth of play is done. It may throw, to stop the play.
using Progress = std::function<void(double games)>;

// Plays the games in lockstep, and gives their records in the same order. Unless moves are
// recorded, memory does not grow with a game's length.
std::vector<GameRecord> play_heat(const plugin::Rules& rules, std::span<const Fixture> fixtures,
                                  Recording recording = {}, const Progress& progress = {});

}  // namespace arena::sim
