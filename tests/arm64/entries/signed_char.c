/* Its moves change if plain char is unsigned, or if a product and a sum are rounded as one. */
#include <arena/bot.h>
#include <math.h>

static double chaos = 0.3;
static char tally;

static arena_move choose(void *self, arena_turn *turn) {
  (void)self;
  /* The logistic map doubles any error at nearly every step. */
  chaos = 3.99 * chaos - 3.99 * chaos * chaos;
  tally = (char)(tally + 37 + arena_their_move(turn, 0));
  return ((int)(sqrt(chaos) * 1000) + (tally < 0)) % 3;
}

ARENA_BOT(.games = "rps", .choose = choose)
