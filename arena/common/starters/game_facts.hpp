#pragma once

#include "common/starters/templates.hpp"
#include "engine/plugin/rules.hpp"

namespace arena::starters {

// Under [game] this key names the game, so a parameter of that name has no line of its own there.
constexpr const char* name_key = "name";

// Gives the templates what the game says about itself, and its own parts if it is `shipped`.
void describe_game(const plugin::Rules& rules, bool shipped, Templates& templates);

}  // namespace arena::starters
