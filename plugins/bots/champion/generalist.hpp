// The champion's player for any number of gestures. It is far simpler than the expert, and its time
// and memory do not depend on that number.
#pragma once

#include <cstdint>
#include <vector>

#include "odds.hpp"

namespace champion {

class Generalist {
 public:
  explicit Generalist(int gestures) : gestures_(gestures) {
    for (const Side side : {theirs, mine}) {
      for (const int own : {0, 1, 2, 4, max_depth}) habits_.push_back({side, own, 0});
      for (const int own : {0, 1, 2}) habits_.push_back({side, own, 1});
      for (const Origin origin : {own_move, others_move, both_moves}) {
        habits_.push_back({side, 0, 0, origin});
      }
    }
  }

  // Follows the habit and the shift that have been right most often of late.
  Advice advice() const {
    const Habit* best = &habits_.front();
    for (const Habit& habit : habits_) {
      if (highest(habit.hits) > highest(best->hits)) best = &habit;
    }
    const Move expected = (guess(*best) + favourite(best->hits)) % gestures_;
    const float confidence = highest(best->hits) / higher(rounds_remembered_, 1.0F);
    return {(expected + 1) % gestures_, expected, confidence, confidence};
  }

  void observe(Move my_move, Move their_move) {
    const std::array moves = {their_move, my_move};
    for (Habit& habit : habits_) learn(habit, moves[habit.side], their_move);
    for (const Side side : {theirs, mine}) {
      std::shift_right(recent_[side].begin(), recent_[side].end(), 1);
      recent_[side][0] = moves[side];
    }
    for (Habit& habit : habits_) look_up(habit);
    rounds_remembered_ = rounds_remembered_ * memory + 1;
  }

 private:
  static constexpr int max_depth = 12;
  static constexpr int slot_bits = 9;  // situations that fall in one slot are mixed up
  static constexpr int max_votes = 7;
  static constexpr float memory = 0.98F;

  // What in the last round a move is counted from.
  enum Origin { nothing, own_move, others_move, both_moves };

  // Boyer and Moore's vote finds the majority's move without a count for each gesture.
  struct Slot {
    std::int16_t move = 0;
    std::int16_t votes = 0;
  };

  // What a side tends to play after its own last `own` moves, and the last `others` of the other.
  struct Habit {
    Side side = theirs;
    int own = 0;
    int others = 0;
    Origin origin = nothing;
    std::vector<Slot> slots = std::vector<Slot>(own + others > 0 ? 1 << slot_bits : 1);
    std::size_t slot = 0;  // for the coming round
    Move base = 0;         // the same
    Odds hits{};           // how often their move was the guess plus 0, 1 and 2
  };

  Move guess(const Habit& habit) const {
    return (habit.base + habit.slots[habit.slot].move) % gestures_;
  }

  int distance(Move from, Move to) const { return to - from + (to < from ? gestures_ : 0); }

  void learn(Habit& habit, Move move, Move their_move) const {
    fade(habit.hits, memory);
    if (const int shift = distance(guess(habit), their_move); shift < 3) ++habit.hits[shift];
    Slot& slot = habit.slots[habit.slot];
    const auto seen = static_cast<std::int16_t>(distance(habit.base, move));
    if (slot.votes == 0) slot.move = seen;
    slot.votes =
        static_cast<std::int16_t>(std::min(slot.votes + (slot.move == seen ? 1 : -1), max_votes));
  }

  void look_up(Habit& habit) const {
    const auto& own = recent_[habit.side];
    const auto& others = recent_[other(habit.side)];
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;  // Knuth's multiplicative hash
    std::uint64_t hash = 0;
    for (int back = 0; back < habit.own; ++back) hash = (hash + own[back]) * golden_ratio;
    for (int back = 0; back < habit.others; ++back) hash = (hash + others[back]) * golden_ratio;
    habit.slot = hash >> (64 - slot_bits);
    const std::array bases = {0, own[0], others[0], own[0] + others[0]};
    habit.base = bases[habit.origin] % gestures_;
  }

  int gestures_;
  std::vector<Habit> habits_;
  std::array<std::array<Move, max_depth>, 2> recent_{};  // for each side, the latest first
  float rounds_remembered_ = 0;
};

}  // namespace champion
