// The game that a starter is for.
#pragma once

#include <optional>

#include "common/starters/templates.hpp"
#include "engine/admission/catalogue.hpp"

namespace arena::starters {

// Under [game] this key names the game, so a parameter of that name has no line of its own there.
constexpr const char* name_key = "name";

// This is empty if the user named no game. The starter is then for the default game.
using GameChoice = std::optional<admission::PluginName>;

struct ChosenGame {
  admission::PluginName named;
  admission::Located located;
  std::unique_ptr<const plugin::Rules> rules;

  // Returns only the settings that the user gave, without the defaults.
  plugin::Settings given_settings() const;
  // Returns text such as "rps:rounds=5". `path` stands for the name if the game is not shipped.
  std::string text(const std::string& path, const plugin::Settings& settings) const;
  // Returns what to type after --game in a shell.
  std::string shell_argument(const std::string& path) const;
};

// Gives the templates what the game says about itself, and its own parts if it is `shipped`.
void describe_game(const plugin::Rules& rules, bool shipped, Templates& templates);

// Loads the game, and describes it to `templates`. Throws InputError.
ChosenGame choose_game(const admission::Catalogue& catalogue, const GameChoice& choice,
                       Templates& templates);

// Returns true if the bots that search, and the starter that does, can play the game.
bool is_for_searching(const plugin::Rules& rules);

}  // namespace arena::starters
