// The tasks of a native worker, besides playing. See kind::prepare_task.
#pragma once

#include "engine/jail/worker/serve.hpp"

namespace arena::jail {

// Receives a trace, and answers with its source lines. The bot does not run. This needs a jail too,
// because the bot's file is untrusted and the format of debug information is complex.
Work prepare_to_find_lines(const std::string& module_path);

// Receives the sizes of a game's view and order, and answers with their fields.
Work prepare_to_find_fields(const std::string& module_path);

// Loads a game instead of a bot, sends its description, receives its settings and runs the suite.
// From time to time it sends an `answers` frame with false, and waits for a reply. At the end it
// sends one with true.
Work prepare_to_check_game(const std::string& state_path, const LaunchRequest& request);

}  // namespace arena::jail
