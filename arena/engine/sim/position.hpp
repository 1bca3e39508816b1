#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/sim/player.hpp"

namespace arena::sim {

// The state of one game. If the game plugin breaks a promise of the ABI, this class throws
// MachineError, so that no bot is blamed for it.
class Position {
 public:
  explicit Position(const plugin::Rules& rules) : Position(rules, rules.first_state()) {}
  // Starts in the middle of a game. Turns are counted from there.
  Position(const plugin::Rules& rules, plugin::State state);

  arena_seats to_act() const { return to_act_; }
  bool is_to_act(int seat) const { return has_seat(to_act_, seat); }
  const plugin::Rules& rules() const { return *rules_; }
  std::int64_t turns() const { return turns_; }
  const plugin::State& state() const { return state_; }

  // Returns true if a seat gets the same question at each of its turns.
  bool has_fixed_question() const { return has_fixed_question_; }
  // The seat must be to act. The view is valid until the next call on this position.
  Question question_for(int seat);
  // These two use the legal moves of the seat's last question.
  std::span<const Move> legal(int seat) const { return lists_[seat]; }
  bool is_legal(int seat, Move move) const {
    const auto& [first, count] = gapless_[seat];
    if (static_cast<std::uint32_t>(move) - first < count) [[likely]]
      return true;
    return is_listed(seat, move);
  }

  // Returns what the seat's bot is shown. It is valid until the next call on this position.
  std::string_view view_for(int seat);

  // Keeps a seat's orders for the next `apply`. If they are illegal, it returns why.
  std::optional<std::string> take_orders(int seat, const Choice& choice);
  // Returns the orders that the seat gave last.
  const Orders& orders(int seat) const { return lists_[seat]; }
  // Returns the move that the host plays for a seat that has forfeited, and keeps its orders.
  Move stand_in_for(int seat);
  void remove_seat(int seat);

  std::int32_t draw_chance(arena_random& stream) const;
  std::optional<std::int64_t> deal_number() const;

  // These three return the moves that took effect. In a game of orders, each move is 0.
  Moves apply(Moves moves);
  MovePair apply(MovePair moves) {
    auto effects = moves.array();
    to_act_ = table_->apply(state_.data(), effects.data());
    if (++turns_ >= max_turns_ || to_act_ > plugin::first_seats(2) || MovePair(effects) != moves)
        [[unlikely]] {
      check_pair(MovePair(effects));
    }
    return MovePair(effects);
  }
  Moves apply_chance(std::int32_t outcome);

  // Returns what the game writes for these viewers: one seat, ARENA_SPECTATORS or ARENA_EVERYONE.
  // It may be empty.
  std::string description(arena_seats viewers = ARENA_EVERYONE) const;
  // Returns the picture for these viewers. It is empty if the game draws none.
  std::vector<arena_figure> figures(arena_seats viewers) const;
  // Returns nothing if the game does not say which positions are frames.
  std::optional<bool> is_frame() const;
  // Returns true if this position shows that seat an earlier secret, as a showdown does.
  bool reveals_to(int seat) const;
  // Squares are numbered row by row. The cell's text always ends in NUL.
  arena_cell cell(int square) const;

  BySeat<Score> scores() const;
  // For a game of two seats: how far seat 0 is ahead.
  Score lead() const {
    std::array<Score, 2> both{};
    table_->scores(state_.data(), both.data());
    return both[0] - both[1];
  }
  BySeat<Score> forfeit_scores(arena_seats offenders) const;

 private:
  // The legal moves from the lowest up to the first gap.
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  bool refresh_legal(int seat);
  bool is_listed(int seat, Move move) const;

  void check_pair(MovePair effects) const;
  void check_turn(const Moves& effects) const;
  void check_actors() const;
  [[noreturn]] void throw_broken_promise(std::string_view promise) const;

  // The fields that each turn needs come first, so that they use few cache lines.
  const arena_game* table_;
  std::int64_t turns_ = 0;
  std::int64_t max_turns_;
  bool has_fixed_question_;
  arena_seats to_act_;
  plugin::State state_;
  std::array<Run, plugin::max_seats> gapless_{};
  const plugin::Rules* rules_;
  arena_seats removed_ = 0;
  plugin::State view_;
  BySeat<std::vector<Move>> lists_;  // each seat's legal moves, or its orders
};

// Returns a letter that stands for a seat: X, O and so on.
std::string seat_symbol(int seat);
// Returns a square's text, or else its seat's symbol, or else its value. It is empty for an empty
// one.
std::string text_of(const arena_cell& cell);

// Draws the outcomes of chance in one game.
class Chance {
 public:
  explicit Chance(const arena_random& stream) : first_(stream), stream_(stream) {}

  std::int32_t draw(const Position& position);

 private:
  arena_random first_;
  arena_random stream_;
  std::optional<std::int64_t> deal_;
};

}  // namespace arena::sim
