// The generic game suite: what every game must do, tried through the C ABI alone. It calls the game
// directly, so it runs in a worker.
#pragma once

#include <arena/game.h>

#include "engine/plugin/suite/watched_calls.hpp"

namespace arena::suite {

// Plays test games until it has seen enough, or has put a breach into the logbook. Throws Refusal
// for a shape that is past the arena's limits.
void run_suite(const arena_game& table, const arena_settings* settings, WatchedCalls& calls,
               Logbook& logbook);

}  // namespace arena::suite
