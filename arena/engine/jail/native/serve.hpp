#pragma once

#include <arena/game.h>

#include "engine/jail/launch_request.hpp"

namespace arena::jail {

// The main loop of a worker: loads the bot, and answers the host until the host closes the pipe.
// `rules` is null unless the game has open information.
[[noreturn]] void serve(const arena_game* rules, const LaunchRequest& request);

}  // namespace arena::jail
