// Runs the generic game suite on a game, in the jail. None of its code runs in this process.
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
  std::string promise{};  // the name of the one that is broken, if that is the fault
  std::string rules{};    // "nim:coins=13", once it has loaded
  std::int64_t games = 0;
  std::int64_t endings = 0;
  std::int64_t positions = 0;
  bool is_cut_short = false;  // by the limit on a game's time
};

// Throws InputError for assignments that the game does not take.
GameReport put_game_on_trial(const jail::Jail& jail, const plugin::Snapshot& game,
                             const GameTerms& terms);

}  // namespace arena::admission
