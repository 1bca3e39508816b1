/* One of a made-up class, nearly as trivial as the baselines' bots. NUMBER makes each another. With
 * GLOBALS, it keeps what it has seen in a global variable, and draws its luck from rand(). */
#include <arena/bot.h>
#include <stdlib.h>

#ifdef GLOBALS
static uint32_t global;
#define SEEN global
#define LUCK ((uint32_t)rand())
#else
#define SEEN (*(uint32_t *)self)
#define LUCK ((uint32_t)arena_random_next(&turn->random))
#endif

static arena_move choose(void *self, arena_turn *turn) {
  SEEN += NUMBER + (uint32_t)arena_their_move(turn, 0);
  return (arena_move)((SEEN + LUCK % 2) % 3);
}

ARENA_BOT(.games = "rps", .state_size = sizeof(uint32_t), .choose = choose)
