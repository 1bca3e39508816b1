// A dying worker's report: a hint for the bot's author. The forfeit does not depend on it.
#pragma once

#include <string_view>

#include "engine/jail/wire.hpp"

namespace arena::jail {

// The last that the bot was called for.
inline sim::Lane lane_in_play = 0;
inline bool is_shared_worker = false;

// Adds where the bot is and what it last printed. May be called from a signal handler: if gathering
// those crashes, the report goes without them.
[[noreturn]] void die(Cause cause, int code = 0, std::string_view text = {});

// For arena_give_up, which the C++ layer calls for an exception that leaves a bot's method.
[[noreturn]] void give_up(std::uint32_t why, std::string_view detail);

// For a shared worker whose lanes cannot be kept apart. Its games are then played again.
[[noreturn]] void refuse_to_share();

// From now on, crashes, exit() and uncaught exceptions go through `die`.
void report_deaths();

}  // namespace arena::jail
