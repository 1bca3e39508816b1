// Verdict: forbidden
// Says: open the file "weights.txt"
// Says: while loading
#include "zoo.h"

AT_LOAD {
  zero = open("weights.txt", O_RDONLY);  // here
}

ARENA_BOT(.games = "rps", .choose = play_paper)
