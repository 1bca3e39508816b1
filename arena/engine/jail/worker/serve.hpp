// Plays a bot's games in a worker.
#pragma once

#include <functional>
#include <string>

#include "engine/jail/launch_request.hpp"
#include "engine/jail/worker/host_connection.hpp"
#include "engine/jail/worker/lane_variables.hpp"
#include "engine/plugin/data_files.hpp"

namespace arena::jail {

// What a worker does inside its jail. It never returns, and may throw Refusal.
using Work = std::function<void(HostConnection&)>;

struct LoadedBot {
  const plugin::Bot& bot;
  LaneVariables* variables = nullptr;  // set if the lanes need their own copies of those
  // Set if each further lane needs its own copy of the library.
  const plugin::Bot& (*load_copy)(const plugin::Surroundings&) = nullptr;
  // Set if the bot cannot copy its stream, but has generators that were seeded from it.
  bool (*has_used_its_seed)() = nullptr;
};

using BotLoader =
    std::function<LoadedBot(const Setup&, const plugin::DataIndex&, const plugin::Surroundings&)>;

// The work loads the bot, and answers the host until the host closes the pipe. `game_path` is empty
// unless Rules::lends_code.
Work prepare_to_play(const std::string& game_path, const LaunchRequest& request,
                     const BotLoader& load);

}  // namespace arena::jail
