// Verdict: ok
#include <map>

#include "zoo.h"

EACH_MOVE {
  static std::map<int, int> seen;
  return ++seen[arena_their_move(turn, 0)] % 3;
}
