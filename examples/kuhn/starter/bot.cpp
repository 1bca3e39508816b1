// A bot for kuhn. It never bluffs, so a better one can learn what it holds.
#include <arena/bot.hpp>

#include "kuhn.hpp"

struct Honest {
  arena::Move choose(arena::Turn& turn) {
    const auto& view = turn.view<kuhn::View>();
    const bool calls = view.bets == 1 && view.my_card == kuhn::queen;
    return view.my_card == kuhn::king || calls ? kuhn::bet : kuhn::pass;
  }
};

ARENA_BOT_CLASS(Honest, "kuhn")
