// Checks that a recorded game follows from its rules, its seed and its bots.
#pragma once

#include "engine/store/results.hpp"

namespace arena::verification {

struct Objection {
  // True if only a timeout differs, so that the machine could be the cause.
  bool is_about_time = false;
  // True if the rules allow the game, but the bots do not play it again.
  bool is_about_bots = true;
  std::string detail;
};

// Applies the rules to the moves, and retraces every seat with its clock readings. The game is also
// played again, solo, if it has no moves, ends in a forfeit, or differs from its retrace. May throw
// jail::Undecided.
std::optional<Objection> verify_game(jail::Launcher& launcher, const referee::Terms& terms,
                                     const store::StoredGame& game, bool was_trusted);

}  // namespace arena::verification
