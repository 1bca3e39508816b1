// The matrix of what each entrant earns in a round against each other.
#pragma once

#include "engine/runner/replay.hpp"

namespace arena::views {

struct Payoffs {
  std::vector<std::string> names;  // the standings, and then the house bots of a gauntlet
  // The row's mean payoff against the column. It is none if the two have not met.
  std::vector<std::vector<std::optional<double>>> rows;
};

// A game without rounds counts as one round. `summary` may be under pseudonyms. Throws InputError.
Payoffs payoffs_of(const store::Results& results, const store::Summary& summary,
                   const runner::Replayer& replayer);

}  // namespace arena::views
