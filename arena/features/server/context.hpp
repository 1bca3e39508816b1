// What stays the same while the server runs.
#pragma once

#include "engine/store/setup.hpp"
#include "features/server/settings.hpp"

namespace arena::server {

struct ServerContext {
  // Throws InputError.
  ServerContext(runner::Plan contest, Settings asked, runner::Machine host,
                std::filesystem::path data);

  // A hash of all that a verdict or a game of the ladder depends on.
  Hash terms() const;
  // For a starter, with the contest's parameters.
  admission::Mention game_with_settings() const;

  runner::Plan plan;
  Settings settings;
  runner::Machine machine;
  std::filesystem::path folder;
  std::shared_ptr<const plugin::Rules> rules;
  std::string game_in_kit;  // the path for --game in a starter kit; empty for a shipped game
  store::Setup ladder;      // these two lack their fields
  store::Setup finals;
};

}  // namespace arena::server
