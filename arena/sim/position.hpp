#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/player.hpp"

namespace arena::sim {

// One game's state, moved on by its rules. A game plugin that breaks the ABI's promises is caught
// here, as a MachineError, before any bot can be blamed for it.
class Position {
 public:
  explicit Position(const plugin::Rules& rules) : Position(rules, rules.first_state()) {}
  // From the middle of a game. Turns are counted from here.
  Position(const plugin::Rules& rules, plugin::State state);

  arena_seats to_act() const { return to_act_; }
  bool is_to_act(int seat) const { return (to_act_ & ARENA_SEAT(seat)) != 0; }
  std::int64_t turns() const { return turns_; }

  // For a seat that is to act. The view is valid until the next call on this position.
  Question question_for(int seat);
  // As of that seat's last question.
  std::span<const Move> legal(int seat) const { return legal_[seat]; }
  bool is_legal(int seat, Move move) const;

  std::int32_t draw_chance(arena_random& stream) const;

  // These give the moves that took effect.
  BySeat<Move> apply(BySeat<Move> moves);
  BySeat<Move> apply_chance(std::int32_t outcome);

  // For a person: as the game describes it, or else its grid. Empty if it has neither.
  std::string picture() const;

  BySeat<Score> scores() const;
  BySeat<Score> forfeit_scores(arena_seats offenders) const;

 private:
  bool refresh_legal(int seat);
  void advance(arena_seats next, const BySeat<Move>& effects);
  void check_actors() const;
  [[noreturn]] void broken(const char* promise) const;

  const plugin::Rules* rules_;
  const arena_game* table_;
  plugin::State state_;
  plugin::State view_;
  BySeat<std::vector<Move>> legal_;
  arena_seats to_act_;
  std::int64_t turns_ = 0;
};

}  // namespace arena::sim
