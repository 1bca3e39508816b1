#include "poker/odds.hpp"

namespace poker {
namespace {

class Expert {
 public:
  static constexpr const char* summary =
      "Reads each raise by how often that opponent raises, and bets large";
  static constexpr int max_seats = POKER_MAX_SEATS;

  void observe(arena::Turn& turn, const arena::Move* moves) {
    const auto& view = turn.view<poker_view>();
    for (int seat = 0; seat < view.seats; ++seat) {
      auto& habit = habits_[seat];
      if (view.is_hand_over != 0) habit.raises_in_hand = 0;
      if (moves[seat] != arena::no_move && view.pot > large_stake) {
        ++habit.large_pots;
        habit.folds += moves[seat] == POKER_FOLD ? 1 : 0;
      }
      if (moves[seat] == arena::no_move) continue;
      ++habit.moves;
      if (moves[seat] <= POKER_CALL) continue;
      ++habit.raises;
      ++habit.raises_in_hand;
    }
  }

  arena::Move choose(arena::Turn& turn) const {
    const auto& view = turn.view<poker_view>();
    std::array<int, POKER_MAX_SEATS> picks{};
    for (int seat = 0; seat < view.seats; ++seat) {
      const auto& habit = habits_[seat];
      // The raise of an opponent that nearly always raises says nothing.
      const int weight = std::min(habit.moves / habit.raises - 1, 2);
      // Nor does the call of one that seldom folds.
      const bool is_choosy = 2 * habit.folds > habit.large_pots;
      const bool has_paid_much = view.players[seat].put_in > large_stake;
      picks[seat] =
          std::min(1 + weight * habit.raises_in_hand + (is_choosy && has_paid_much ? 1 : 0), 6);
    }
    const double share = equity(view, picks, 150, turn.random());
    const double lead = (share - fair_share(view)) / (1 - fair_share(view));
    if (lead > 0.6) return raise_by(view, 2);
    if (lead > 0.25) return raise_by(view, 1);
    return share > price_of_call(view) ? POKER_CALL : check_or_fold(view);
  }

 private:
  static constexpr int large_stake = 10 * POKER_BIG_BLIND;

  // Each opponent starts as one that raises in a third of its moves.
  struct Habit {
    int moves = 6;
    int raises = 2;
    int raises_in_hand = 0;
    int large_pots = 0;  // its moves in those
    int folds = 0;       // among those
  };

  std::array<Habit, POKER_MAX_SEATS> habits_{};
};

}  // namespace
}  // namespace poker

ARENA_BOT_CLASS(poker::Expert, "poker")
