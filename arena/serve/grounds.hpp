// What stays the same while the server runs.
#pragma once

#include "serve/settings.hpp"
#include "store/setup.hpp"

namespace arena::serve {

struct Grounds {
  // Throws InputError.
  Grounds(run::Plan contest, Settings asked, run::Venue machine, std::filesystem::path data);

  // A hash of all that a verdict or a game of the ladder depends on.
  Hash terms() const;
  // For a starter, with the contest's parameters.
  admission::Mention game_with_settings() const;

  run::Plan plan;
  Settings settings;
  run::Venue venue;
  std::filesystem::path folder;
  std::shared_ptr<const plugin::Rules> rules;
  std::string game_in_kit;  // the path for --game in a starter kit; empty for a shipped game
  store::Setup ladder;      // these two lack their fields
  store::Setup finals;
};

}  // namespace arena::serve
