// Second-guessing, after Dan Egnor's Iocaine Powder: try each clue shifted by 0, 1 and 2, and
// follow whichever would have earned most of late. A follower of my own moves is a model of an
// opponent that does this to me.
#pragma once

#include <cmath>

#include "clue.hpp"
#include "history.hpp"

namespace champion {

// Short integers, because one instruction works on eight of them.
using Short = std::int16_t;

// The gesture that each clue singles out, or `nowhere`.
using Pointers = std::array<Short, max_clues>;
constexpr Short nowhere = -1;

// Follows one of the first `Breadth` clues.
template <int Breadth>
class Follower {
 public:
  // It remembers about 2 to the power of `span_bits` rounds.
  Follower(Side side, int span_bits)
      : side_(side),
        span_bits_(span_bits),
        point_(static_cast<Short>(full_score >> span_bits)),
        luck_(point_ * std::sqrt(static_cast<float>(1 << span_bits) / 2)) {}

  // Scores the last round's clues, and picks one of the new ones.
  Clue advance(const History& history, const Pointers& before, const Pointers& now) {
    score(before, history.move(side_));
    std::array<Short, Breadth> merits;
    Short most = 0;
    for (int index = 0; index < Breadth; ++index) {
      const Short merit = higher(scores_[0][index], higher(scores_[1][index], scores_[2][index]));
      merits[index] = now[index] == nowhere ? Short{0} : merit;
      most = higher(most, merits[index]);
    }
    if (most == 0) return {};
    const auto best = std::ranges::find(merits, most) - merits.begin();
    int shift = 0;
    while (scores_[shift][best] != most) ++shift;
    const int strength = std::min(static_cast<int>(2 * most / luck_), Clue::details - 1);
    return {wrap(now[best] + shift), Clue::leader, strength};
  }

 private:
  static constexpr int full_score = 1 << 14;  // of a clue that is always right

  void score(const Pointers& pointers, Move played) {
    // Multiplying by this and dropping 16 bits divides by the span, in one instruction.
    const auto share = static_cast<Short>(1 << (16 - span_bits_));
    const Short point = point_;
    // Where a clue pointed if it was right with each shift. With the next shift, it lost.
    const auto right = [&](int shift) { return static_cast<Short>(wrap(played - shift)); };
    const std::array<Short, 3> rights = {right(0), right(1), right(2)};
    const Pointers pointed = pointers;  // the compiler can tell that a copy is not in `scores_`
    for (int index = 0; index < Breadth; ++index) {
      const auto update = [&](int shift, int shift_before) {
        const Short old = scores_[shift][index];
        const auto payoff = static_cast<Short>((pointed[index] == rights[shift]) -
                                               (pointed[index] == rights[shift_before]));
        scores_[shift][index] = static_cast<Short>(old - (old * share >> 16) + payoff * point);
      };
      update(0, 2);
      update(1, 0);
      update(2, 1);
    }
  }

  Side side_;
  int span_bits_;
  Short point_;
  float luck_;  // the size of score that chance alone gives
  std::array<std::array<Short, Breadth>, 3> scores_{};
};

}  // namespace champion
