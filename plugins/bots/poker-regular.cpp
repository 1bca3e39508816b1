#include "poker/odds.hpp"

namespace poker {
namespace {

struct Regular {
  static constexpr const char* summary =
      "Bets by its odds against random cards, whatever the others do";
  static constexpr int max_seats = POKER_MAX_SEATS;

  static arena::Move choose(arena::Turn& turn) {
    const auto& view = turn.view<poker_view>();
    const double share = equity(view, {1, 1, 1, 1, 1, 1}, 40, turn.random());
    if (share > fair_share(view) + 0.15) return raise_by(view, 0.5);
    return share > price_of_call(view) ? POKER_CALL : check_or_fold(view);
  }
};

}  // namespace
}  // namespace poker

ARENA_BOT_CLASS(poker::Regular, "poker")
