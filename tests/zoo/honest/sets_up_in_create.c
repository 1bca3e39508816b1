// Verdict: ok
#include "zoo.h"

// This is more than the limit for a move, but the first move has a limit of its own.
static void create(void *self, arena_turn *turn) { burn(turn->seat == 0 ? 120 : 0); }

ARENA_BOT(.games = "rps", .choose = play_paper, .create = create)
