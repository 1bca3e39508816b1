// Verdict: crash
// Says: uncaught exception: no idea
// Says: in think
#include <arena/bot.hpp>
#include <stdexcept>

#include "zoo.h"

struct Thrower {
  static int think() {
    throw std::runtime_error("no idea");  // here
  }
  int choose(arena::Turn& turn) { return turn.moves_made() < 5 ? 1 : think(); }
};

ARENA_BOT_CLASS(Thrower, "rps")
