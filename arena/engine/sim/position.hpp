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
  bool is_to_act(int seat) const { return (to_act_ & ARENA_SEAT(seat)) != 0; }
  const plugin::Rules& rules() const { return *rules_; }
  std::int64_t turns() const { return turns_; }

  // Returns true if a seat gets the same question at each of its turns.
  bool has_fixed_question() const { return has_fixed_question_; }
  // The seat must be to act. The view is valid until the next call on this position.
  Question question_for(int seat);
  // These two use the legal moves of the seat's last question.
  std::span<const Move> legal(int seat) const { return legal_[seat]; }
  bool is_legal(int seat, Move move) const {
    const auto& [first, count] = gapless_[seat];
    if (static_cast<std::uint32_t>(move) - first < count) [[likely]]
      return true;
    return is_listed(seat, move);
  }

  std::int32_t draw_chance(arena_random& stream) const;

  // These two return the moves that took effect.
  Moves apply(Moves moves) {
    auto effects = moves.array();
    to_act_ = table_->apply(state_.data(), effects.data());
    if (++turns_ >= max_turns_ || to_act_ > all_seats || Moves(effects) != moves) [[unlikely]] {
      check_turn(Moves(effects));
    }
    return Moves(effects);
  }
  Moves apply_chance(std::int32_t outcome);

  // Returns the game's description of the position, or else its grid, or else an empty text.
  std::string picture() const;
  // Returns the game's description for a person in that seat. It may be empty.
  std::string picture_for(int seat) const;
  // Squares are numbered row by row. The cell's text always ends in NUL.
  arena_cell cell(int square) const;

  BySeat<Score> scores() const {
    BySeat<Score> scores{};
    table_->scores(state_.data(), scores.data());
    return scores;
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

  void check_turn(Moves effects) const;
  void check_actors() const;
  [[noreturn]] void throw_broken_promise(const char* promise) const;

  // The fields that each turn needs come first, so that they use few cache lines.
  const arena_game* table_;
  std::int64_t turns_ = 0;
  std::int64_t max_turns_;
  BySeat<Run> gapless_{};
  bool has_fixed_question_;
  arena_seats to_act_;
  plugin::State state_;
  const plugin::Rules* rules_;
  plugin::State view_;
  BySeat<std::vector<Move>> legal_;
};

}  // namespace arena::sim
