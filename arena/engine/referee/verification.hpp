// Whether a recorded game follows from its rules, its seed and its two bots.
#pragma once

#include "engine/referee/jailed_heat.hpp"

namespace arena::referee {

struct Objection {
  // Only a timeout differs, so the machine could be the cause.
  bool of_time = false;
  // The rules allow the game, and it is the bots that do not play it again.
  bool of_bots = true;
  std::string detail;
};

// Applies the rules to the moves, and retraces both seats. A game without moves, a forfeit and a
// retrace that differs are settled by playing the game again, solo. That may throw
// sandbox::Undecided, as may the next.
std::optional<Objection> verify_game(jail::Launcher& launcher, const Terms& terms,
                                     const PlayedGame& game, bool has_moves);

// Plays a game again up to its forfeit, if it has one, and this time records the moves.
sim::GameRecord recover_moves(jail::Launcher& launcher, const Terms& terms, const PlayedGame& game);

// What is wrong with a record, given what the rules make of its moves.
std::optional<std::string> breach_of_rules(const sim::GameRecord& recorded,
                                           const sim::GameRecord& replayed);

}  // namespace arena::referee
