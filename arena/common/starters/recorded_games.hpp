#pragma once

#include <nlohmann/json.hpp>

#include "engine/contest/limits.hpp"
#include "engine/plugin/rules.hpp"

namespace arena::starters {

// Returns the beginnings of some games between random players, as two of their seats saw them.
// sdk/python/arena/recorded.py plays them to a bot. They depend only on the rules.
nlohmann::json recorded_games(const plugin::Rules& rules, const contest::Limits& limits);

}  // namespace arena::starters
