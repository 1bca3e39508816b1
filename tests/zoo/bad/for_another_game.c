// Verdict: incompatible
// Says: It plays "nim"
#include "zoo.h"

ARENA_BOT(.games = "nim", .choose = play_paper)
