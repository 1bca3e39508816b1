// The tasks of a worker. Each of these functions runs before the jail is entered, and loads the
// task's trusted file, which the jail would not allow. It returns the work to do inside the jail.
#pragma once

#include <functional>
#include <string>

#include "engine/jail/launch_request.hpp"
#include "engine/jail/native/host_connection.hpp"

namespace arena::jail {

// The work never returns. It may throw Refusal.
using Work = std::function<void(HostConnection&)>;

// Loads the bot, and answers the host until the host closes the pipe. `game_path` is empty unless
// Rules::lends_code.
Work prepare_to_play(const std::string& game_path, const LaunchRequest& request);

// Receives a trace, and answers with its source lines. The bot does not run. This needs a jail too,
// because the bot's file is untrusted and the format of debug information is complex.
Work prepare_to_find_lines(const std::string& module_path);

// Loads a game instead of a bot, sends its description, receives its settings and runs the suite.
// From time to time it sends an `answers` frame with false, and waits for a reply. At the end it
// sends one with true.
Work prepare_to_check_game(const std::string& state_path, const LaunchRequest& request);

}  // namespace arena::jail
