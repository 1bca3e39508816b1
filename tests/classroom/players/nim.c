// Perfect nim with 13 coins, of which the last loses. In a lost position it takes TASTE coins, or
// any number if that is 0. With a SIGHT, it plays at random while more coins than that are left.
#include <arena/bot.h>

#ifndef SIGHT
#define SIGHT 13
#endif

static arena_move choose(void* self, arena_turn* turn) {
  const int coins = 13 - *(int*)self;
  if (coins <= SIGHT && coins % 4 != 1) return (coins - 1) % 4;
  return coins == 1 ? 1 : TASTE > 0 ? TASTE : 1 + (int)arena_random_below(turn, 3);
}

static void observe(void* self, arena_turn* turn, const arena_move* moves) {
  (void)turn;
  *(int*)self += moves[0] != ARENA_NO_MOVE ? moves[0] : moves[1];
}

ARENA_BOT(.games = "nim", .state_size = sizeof(int), .choose = choose, .observe = observe)
