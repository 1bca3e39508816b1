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
  explicit MoveSequence(bool has_orders) : has_orders_(has_orders) {}
  // A whole game, from the bytes that MoveLog wrote. They do not say whose each move is, so they
  // must be read in the order of play.
  MoveSequence(const plugin::Rules& rules, std::string log);

  // These two are not for a sequence that was made from a log.
  void add(int seat, const Choice& choice);
  bool has_orders() const { return has_orders_; }
  std::int64_t count(int seat) const { return counts_[seat]; }

  bool operator==(const MoveSequence&) const = default;

 private:
  // Each list holds packed numbers, lowest bit first. A log stays packed as it is, because a long
  // game would otherwise need up to 32 times the memory.
  std::array<std::string, plugin::max_seats> lists_{};
  std::array<std::int64_t, plugin::max_seats> counts_{};
  bool has_orders_ = false;
  bool is_log_ = false;  // if so, the first list has the moves of all seats, and chance's outcomes
  int move_bits_ = 8 * sizeof(Move);  // or of the length of a list of orders
  int order_bits_ = 8 * sizeof(Move);
  int chance_bits_ = 0;
};

// Hands out a sequence's moves in order. It also sees those that are added while it reads.
class MoveSequence::Reader {
 public:
  explicit Reader(const MoveSequence& sequence) : sequence_(sequence) {}

  bool has_next(int seat) const { return has_bits(seat, sequence_.move_bits_); }
  // Returns nothing if the seat has no move left.
  std::optional<Choice> take(int seat);
  // Call it after each turn of chance.
  void skip_chance();

  bool has_orders() const { return sequence_.has_orders_; }
  std::int64_t taken(int seat) const { return taken_[seat]; }
  // Returns the moves that were taken since the last call. A list of orders counts as move 0.
  Moves take_choices() { return std::exchange(choices_, {}); }

 private:
  int list_of(int seat) const { return sequence_.is_log_ ? 0 : seat; }
  bool has_bits(int seat, int bits) const;

  Move take_number(int seat, int bits);

  const MoveSequence& sequence_;
  std::array<std::size_t, plugin::max_seats> bits_read_{};  // of each list
  std::array<std::int64_t, plugin::max_seats> taken_{};
  Moves choices_;
};

// Plays a seat's moves from a sequence, in one lane. After the last one it answers ARENA_NO_MOVE,
// which is never legal.
class Playback : public Player {
 public:
  explicit Playback(MoveSequence::Reader& moves) : moves_(moves) {}

  void begin(Lane /*lane*/, int seat, const arena_random& /*stream*/) override { seat_ = seat; }
  Answer ask(Lane /*lane*/, MovePair /*news*/) override {
    latest_ = moves_.take(seat_).value_or(Choice());
    return moves_.has_orders() ? answers_.add(latest_) : Answer::at_once(latest_.move);
  }
  Reply receive() override { return answers_.take_reply(); }

 protected:
  const Choice& latest() const { return latest_; }

 private:
  MoveSequence::Reader& moves_;
  int seat_ = 0;
  Choice latest_;
  AnswerList answers_;
};

}  // namespace arena::sim
