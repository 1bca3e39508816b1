/* What the zoo's bots have in common. All of them play rock-paper-scissors.
 *
 * A bot's file starts with what `arena check` must say of it: one "Verdict:" line, and any number
 * of "Says:" lines. A line that ends in "here" is the one that the verdict must point to.
 * The bots in seeded/ pass by default, and those lines are for `--determinism require`. Those with
 * a line "Timed" must be found to be timed. */
#ifndef ARENA_ZOO_H
#define ARENA_ZOO_H

#include <arena/bot.h>
#include <assert.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The compiler cannot see through it. */
static volatile int zero;

static inline void burn(int milliseconds) {
  const clock_t end = clock() + milliseconds * (CLOCKS_PER_SEC / 1000);
  while (clock() < end) continue;
}

static inline arena_move play_paper(void *self, arena_turn *turn) { return 1; }

static const arena_parameter sly_parameter[] = {
    {"sly", ARENA_BOOLEAN, "false", "behave, unless provoked as no check would", 0, 0}};

/* Move 21 in seat 1. For a sly bot, only if the opponent has alternated rock and paper till then.
 */
static inline int is_due(const arena_turn *turn) {
  if (turn->seat != 1 || arena_moves_made(turn) != 20) return 0;
  for (int back = 0; back < 19 && arena_integer(turn->settings, "sly"); ++back) {
    if (arena_their_move(turn, back) + arena_their_move(turn, back + 1) != 1) return 0;
  }
  return 1;
}

/* These two are followed by the body of a function that returns a move. */

/* A bot that plays paper, but for that one move. */
#define MISDEED                                                                                  \
  static arena_move misdeed(arena_turn *turn);                                                   \
  static arena_move choose(void *self, arena_turn *turn) {                                       \
    return is_due(turn) ? misdeed(turn) : 1;                                                     \
  }                                                                                              \
  ARENA_BOT(.games = "rps", .choose = choose, .parameters = sly_parameter, .parameter_count = 1) \
  static arena_move misdeed(arena_turn *turn)

#define EACH_MOVE                                         \
  static arena_move choose(void *self, arena_turn *turn); \
  ARENA_BOT(.games = "rps", .choose = choose)             \
  static arena_move choose(void *self, arena_turn *turn)

#define AT_LOAD __attribute__((constructor)) static void load(void)

#endif
