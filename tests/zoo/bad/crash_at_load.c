// Verdict: crash
// Says: aborted
// Says: while loading
#include "zoo.h"

AT_LOAD {
  abort();  // here
}

ARENA_BOT(.games = "rps", .choose = play_paper)
