// Checks a game by running the generic test suite on it in the jail. None of the game's code runs
// in this process.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/contest/limits.hpp"
#include "engine/jail/launcher.hpp"
#include "engine/plugin/assignment.hpp"
#include "engine/sim/player.hpp"

namespace arena::admission {

struct GameTerms {
  std::vector<plugin::Assignment> assignments;
  contest::Limits limits;
  std::string seed;
};

struct GameReport {
  std::optional<sim::Fault> fault{};
  std::string promise{};  // the name of the broken promise, if that is the fault
  std::string rules{};    // such as "nim:coins=13"; set once the game has loaded
  std::int64_t games = 0;
  std::int64_t endings = 0;
  std::int64_t positions = 0;
  bool is_cut_short = false;  // the suite stopped at the time limit for a game
};

// Throws InputError for assignments that the game does not accept.
GameReport put_game_on_trial(const jail::Jail& jail, const plugin::Snapshot& game,
                             const GameTerms& conditions);

}  // namespace arena::admission
