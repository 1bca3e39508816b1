#include "poker/odds.hpp"

namespace poker {
namespace {

struct Novice {
  static constexpr const char* summary =
      "Calls small bets with anything, and any bet with a pair or an ace";
  static constexpr int max_seats = POKER_MAX_SEATS;

  static arena::Move choose(arena::Turn& turn) {
    const auto& view = turn.view<poker_view>();
    const auto* cards = me(view).cards;
    const bool has_ace = std::max(cards[0], cards[1]) / 4 == 12;
    const bool has_pair = poker_category(poker_value_with_board(&view, cards)) >= POKER_PAIR;
    return has_ace || has_pair || view.to_call <= 3 * POKER_BIG_BLIND ? POKER_CALL : POKER_FOLD;
  }
};

}  // namespace
}  // namespace poker

ARENA_BOT_CLASS(poker::Novice, "poker")
