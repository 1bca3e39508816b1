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

struct GameOptions {
  bool was_trusted = false;
  // A bot that cheats could pass a retrace, by reading its moves from what it is sent.
  bool needs_solo_play = false;
};

// Applies the rules to the moves, and retraces every seat with its clock readings. The game is also
// played again, solo, if it has no moves, ends in a forfeit, differs from its retrace, or the
// options ask for that. May throw jail::Undecided.
std::optional<Objection> verify_game(jail::Launcher& launcher, const referee::Terms& terms,
                                     const store::StoredGame& game, GameOptions options);

}  // namespace arena::verification
