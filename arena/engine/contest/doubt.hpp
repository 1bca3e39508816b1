// Finds the entrants whose ranks the rest of a round robin could still make clearer.
#pragma once

#include "engine/contest/certainty.hpp"

namespace arena::contest {

// `known` is by entrant: the share of the whole contest's evidence on it that the games so far
// give.
//
// For each two entrants, this works out the chance that the whole contest would judge otherwise
// whether one is clearly ahead. An entrant's sum of these is the number of places by which its
// range of ranks can be expected to move. It is in doubt if that is more than a few.
std::vector<bool> entrants_in_doubt(std::span<const Place> ranked, const Comparison& comparison,
                                    std::span<const double> known);

}  // namespace arena::contest
