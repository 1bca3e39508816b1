// Guesses how much CPU time a game takes, from what its bots used in their checks. The guess is
// good enough to compare games. To get a time, it must be scaled by games that were really played.
#pragma once

#include "engine/referee/jailed_heat.hpp"

namespace arena::referee {

// In seconds.
double work_of(const Terms& terms, const contest::Entrants& entrants);
double work_of(const Terms& terms, std::span<const contest::Slot> slots);

}  // namespace arena::referee
