/* An ARM64 processor would give 0 here, and the bot would be admitted. */
#include <arena/bot.h>

static volatile int games_seen;

static arena_move choose(void *self, arena_turn *turn) {
  (void)self;
  return arena_random_below(turn, 3) / games_seen;
}

ARENA_BOT(.games = "rps", .choose = choose)
