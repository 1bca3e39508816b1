// Games in lockstep.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/sim/journal.hpp"
#include "engine/sim/player.hpp"
#include "engine/sim/rounds.hpp"

namespace arena::sim {

class Position;

using Faults = BySeat<std::optional<Fault>>;

// Follows one game as it is replayed.
class Witness {
 public:
  virtual ~Witness() = default;

  // After each turn, with the moves that took effect.
  virtual void see(const Position& position, Moves effects, bool by_chance) = 0;
  // The faults with which the game ended after that many turns, or null.
  virtual const Faults* faults_after(std::int64_t turns) const = 0;
};

// A game to be played. A player may have seats in any number of a heat's games.
struct Fixture {
  BySeat<Player*> players{};
  BySeat<arena_random> streams{};
  arena_random chance{};
  Witness* witness = nullptr;
};

struct GameRecord {
  BySeat<Score> scores{};
  BySeat<Result> results{};
  Faults faults;
  std::int64_t turns = 0;
  Hash moves_hash{};
  std::string moves;  // see MoveLog; empty unless asked for
  std::optional<BySeat<RoundStatistics>> rounds;
  std::optional<Journal> journal;

  // Of the moves, scores, results and who forfeited. It leaves out the words of a fault.
  Hash hash() const;
  arena_seats offenders() const {
    return (faults[0] ? ARENA_SEAT(0) : 0) | (faults[1] ? ARENA_SEAT(1) : 0);
  }
  bool is_forfeit() const { return faults[0] || faults[1]; }
  bool has_timeout() const { return is_timeout(faults[0]) || is_timeout(faults[1]); }
};

struct Recording {
  bool moves = false;
  bool rounds = false;   // ignored unless the game has rounds
  bool journal = false;  // for players that have one lane each
};

// Told now and then how many games' worth of play is done. It may throw, to stop the play.
using Progress = std::function<void(double games)>;

// Told of each game as soon as its record is complete, with its place among the fixtures.
using EndingListener = std::function<void(std::size_t game, const GameRecord& record)>;

// Plays the games in lockstep, and gives their records in the same order. Unless moves are
// recorded, memory does not grow with a game's length.
std::vector<GameRecord> play_heat(const plugin::Rules& rules, std::span<const Fixture> fixtures,
                                  Recording recording = {}, const Progress& progress = {},
                                  const EndingListener& on_ending = {});

}  // namespace arena::sim
