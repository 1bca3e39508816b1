// The tests that every game must pass. They call the game directly through the C ABI, so they run
// in a worker.
#pragma once

#include <arena/game.h>

#include "engine/plugin/suite/watched_calls.hpp"

namespace arena::suite {

// Plays test games, and writes the first broken promise into the shared state. Throws Refusal if
// the game is too large for the arena.
void run_suite(const arena_game& table, const arena_settings* settings, WatchedCalls& calls,
               SuiteState& suite_state);

}  // namespace arena::suite
