#pragma once

#include "engine/plugin/bot.hpp"
#include "engine/runner/plan.hpp"

namespace arena::runner {

struct Listed {
  std::string name;
  std::string summary;
  std::vector<plugin::Parameter> parameters;
  std::string games{};               // of a bot
  std::vector<std::string> moves{};  // of a game that names them, with its default settings
};

struct Listing {
  std::vector<Listed> games;
  std::vector<Listed> bots;
};

// Lists the games and bots that ship with the arena. The bots are loaded in jails, like any other.
Listing list_shipped(const Machine& machine);

}  // namespace arena::runner
