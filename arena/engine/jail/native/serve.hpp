#pragma once

#include <arena/game.h>

#include "engine/jail/launch_order.hpp"

namespace arena::jail {

// A jailed worker's life: loads the bot, and answers the host until it hangs up. `rules` is null
// unless the game's information is open.
[[noreturn]] void serve(const arena_game* rules, const LaunchOrder& order);

}  // namespace arena::jail
