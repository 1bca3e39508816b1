// Verdict: ok
#include <stdexcept>
#include <string>

#include "zoo.h"

EACH_MOVE {
  try {
    return std::stoi(arena_moves_made(turn) % 2 ? "two" : "2");
  } catch (const std::invalid_argument&) {
    return 0;
  }
}
