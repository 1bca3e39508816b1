#pragma once

#include "plugin/rules.hpp"
#include "starter/templates.hpp"

namespace arena::starter {

// Gives the templates what the game says about itself, and its own parts if it is `shipped`.
void describe_game(const plugin::Rules& rules, bool shipped, Templates& templates);

// "rounds=10,gestures=5": those that differ from their defaults.
std::string changed_settings(const plugin::Rules& rules);

}  // namespace arena::starter
