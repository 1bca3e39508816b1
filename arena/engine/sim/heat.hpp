// A heat is a set of games that are played in lockstep: each takes a step, and then each takes the
// next. So one message to a bot's process serves all of its games.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/sim/journal.hpp"
#include "engine/sim/player.hpp"
#include "engine/sim/rounds.hpp"

namespace arena::sim {

class Position;

// Follows one game turn by turn, and may make a seat forfeit.
class GameObserver {
 public:
  virtual ~GameObserver() = default;

  // Called after each turn. `effects` are the moves that took effect.
  virtual void on_turn(const Position& position, const Moves& effects, bool by_chance) = 0;
  // Returns the fault by which that seat forfeits after that many turns, or null.
  virtual const Fault* fault_after(std::int64_t /*turns*/, int /*seat*/) const { return nullptr; }
};

// A game that is about to be played. A player may have seats in any number of a heat's games.
struct Fixture {
  BySeat<Player*> players{};
  BySeat<arena_random> streams{};
  arena_random chance{};
  GameObserver* observer = nullptr;
};

// A game that has been played.
struct GameRecord {
  GameRecord() : GameRecord(2) {}
  explicit GameRecord(int seats) : scores(seats), results(seats), faults(seats), readings(seats) {}

  BySeat<Score> scores;
  BySeat<Result> results;
  BySeat<std::optional<Fault>> faults;
  std::int64_t turns = 0;
  Hash moves_hash{};
  std::string moves;             // the bytes of its MoveLog; empty unless Recording asks for them
  BySeat<std::string> readings;  // of the bots' clocks; see plugin/clock_readings.hpp
  std::optional<BySeat<RoundStatistics>> rounds;
  std::optional<Journal> journal;

  int seats() const { return static_cast<int>(scores.size()); }
  // Returns how one seat did against another. Two offenders both lose.
  Result result_against(int seat, int other) const;
  bool has_readings() const { return !std::ranges::all_of(readings, &std::string::empty); }
  // Covers the moves, scores, results and who forfeited, but not the text of a fault or the
  // readings.
  Hash hash() const;
  // Returns the seats that forfeited.
  arena_seats offenders() const;
  bool is_forfeit() const { return offenders() != 0; }
  bool has_timeout() const { return std::ranges::any_of(faults, is_timeout); }
};

// Which optional parts a GameRecord gets.
struct Recording {
  bool moves = false;
  bool rounds = false;   // ignored unless the game has rounds
  bool journal = false;  // works only if each player has one lane
};

// Called now and then with the games done so far, such as 2.5. It may throw, to stop the heat.
using Progress = std::function<void(double games)>;

// Called for each game as soon as its record is complete. `game` is its index among the fixtures.
using EndingListener = std::function<void(std::size_t game, const GameRecord& record)>;

// Plays the games in lockstep, and returns their records in the same order. Unless moves are
// recorded, memory does not grow with a game's length.
std::vector<GameRecord> play_heat(const plugin::Rules& rules, std::span<const Fixture> fixtures,
                                  Recording recording = {}, const Progress& progress = {},
                                  const EndingListener& on_ending = {});

}  // namespace arena::sim
