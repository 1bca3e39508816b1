// The moves of a game that was played before, and the player that plays them again. Results files,
// saved games and records are all read into a MoveSequence.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "engine/sim/player.hpp"

namespace arena::sim {

// The moves that each seat chose in one game, turn after turn. It needs no outcomes of chance,
// because a replay draws them again from the game's seed.
class MoveSequence {
 public:
  class Reader;

  // An empty sequence, to be filled with `add`.
  MoveSequence() = default;
  // A whole game, from the bytes that MoveLog wrote. They do not say whose each move is, so they
  // must be read in the order of play.
  MoveSequence(const plugin::Rules& rules, std::string log);

  // These two are not for a sequence that was made from a log.
  void add(int seat, Move move);
  std::int64_t count(int seat) const { return std::ssize(lists_[seat]) * 8 / move_bits_; }

  bool operator==(const MoveSequence&) const = default;

 private:
  // Each list holds packed numbers, lowest bit first. A log stays packed as it is, because a long
  // game would otherwise need up to 32 times the memory.
  BySeat<std::string> lists_;
  bool is_log_ = false;  // if so, the first list has the moves of all seats, and chance's outcomes
  int move_bits_ = 8 * sizeof(Move);
  int chance_bits_ = 0;
};

// Hands out a sequence's moves in order. It also sees those that are added while it reads.
class MoveSequence::Reader {
 public:
  explicit Reader(const MoveSequence& sequence) : sequence_(sequence) {}

  bool has_next(int seat) const { return has_bits(seat, sequence_.move_bits_); }
  // Returns nothing if the seat has no move left.
  std::optional<Move> take(int seat);
  // Call it after each turn of chance.
  void skip_chance();

  std::int64_t taken(int seat) const { return taken_[seat]; }
  // Returns the moves that were taken since the last call.
  Moves take_choices() { return std::exchange(choices_, {}); }

 private:
  int list_of(int seat) const { return sequence_.is_log_ ? 0 : seat; }
  bool has_bits(int seat, int bits) const;

  const MoveSequence& sequence_;
  BySeat<std::size_t> bits_read_{};  // of each list
  BySeat<std::int64_t> taken_{};
  Moves choices_;
};

// Plays a seat's moves from a sequence, in one lane. After the last one it answers ARENA_NO_MOVE,
// which is never legal.
class Playback : public Player {
 public:
  explicit Playback(MoveSequence::Reader& moves) : moves_(moves) {}

  void begin(Lane /*lane*/, int seat, const arena_random& /*stream*/) override { seat_ = seat; }
  Answer ask(Lane /*lane*/, Moves /*news*/) override {
    return Answer::at_once(moves_.take(seat_).value_or(ARENA_NO_MOVE));
  }

 private:
  MoveSequence::Reader& moves_;
  int seat_ = 0;
};

}  // namespace arena::sim
