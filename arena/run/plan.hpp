// What the user asks for, from the configuration and the flags alike.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "admission/catalogue.hpp"
#include "contest/limits.hpp"
#include "referee/referee.hpp"

namespace arena::run {

struct Plan {
  std::string name;
  std::optional<std::string> seed;
  std::optional<admission::Mention> game;
  std::vector<plugin::Assignment> game_settings;
  std::optional<admission::Mention> folder;  // of entrants
  std::vector<admission::Mention> bots;      // besides those in the folder
  std::int64_t games = 20;                   // a pair
  bool record_moves = true;
  bool log = false;  // of a match
  contest::Limits limits;
};

// A value that is written the same way in the configuration and after a flag.
struct PlanKey {
  std::string_view section;  // empty at the top of the file
  std::string_view key;
  void (*read)(Plan& plan, std::string_view text);  // throws InputError
};

std::span<const PlanKey> plan_keys();

// The machine's side of a run: nothing in it changes a result.
struct Venue {
  admission::Catalogue catalogue;
  sandbox::Jail jail;
  referee::Pace pace;
};

// Told how far a step has come. `step` is "Checking" or "Playing".
using Progress = std::function<void(std::string_view step, double done, double total)>;

}  // namespace arena::run
