#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/sim/player.hpp"

namespace arena::sim {

// One game's state, moved on by its rules. A game plugin that breaks the ABI's promises is caught
// here, as a MachineError, before any bot can be blamed for it.
class Position {
 public:
  explicit Position(const plugin::Rules& rules) : Position(rules, rules.first_state()) {}
  // From the middle of a game. ThreadPool are counted from here.
  Position(const plugin::Rules& rules, plugin::State state);

  arena_seats to_act() const { return to_act_; }
  bool is_to_act(int seat) const { return (to_act_ & ARENA_SEAT(seat)) != 0; }
  const plugin::Rules& rules() const { return *rules_; }
  std::int64_t turns() const { return turns_; }

  // Whether a seat gets the same question at each of its turns.
  bool has_one_question() const { return has_one_question_; }
  // For a seat that is to act. The view is valid until the next call on this position.
  Question question_for(int seat);
  // As of that seat's last question.
  std::span<const Move> legal(int seat) const { return legal_[seat]; }
  bool is_legal(int seat, Move move) const {
    const auto& [first, count] = gapless_[seat];
    if (static_cast<std::uint32_t>(move) - first < count) [[likely]]
      return true;
    return is_listed(seat, move);
  }

  std::int32_t draw_chance(arena_random& stream) const;

  // These give the moves that took effect.
  Moves apply(Moves moves) {
    auto effects = moves.array();
    to_act_ = table_->apply(state_.data(), effects.data());
    if (++turns_ >= max_turns_ || to_act_ > all_seats || Moves(effects) != moves) [[unlikely]] {
      check_turn(Moves(effects));
    }
    return Moves(effects);
  }
  Moves apply_chance(std::int32_t outcome);

  // For a person: as the game describes it, or else its grid. Empty if it has neither.
  std::string picture() const;
  // What the game tells a person in that seat. It may be empty.
  std::string picture_for(int seat) const;
  // Counted by rows. Its text ends in NUL.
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
  [[noreturn]] void broken(const char* promise) const;

  // What each turn needs comes first, to share few cache lines.
  const arena_game* table_;
  std::int64_t turns_ = 0;
  std::int64_t max_turns_;
  BySeat<Run> gapless_{};
  bool has_one_question_;
  arena_seats to_act_;
  plugin::State state_;
  const plugin::Rules* rules_;
  plugin::State view_;
  BySeat<std::vector<Move>> legal_;
};

}  // namespace arena::sim
