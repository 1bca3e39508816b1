// The game and bots of a results file, which may be a stranger's. All throw InputError.
#pragma once

#include "engine/runner/plan.hpp"
#include "engine/store/results.hpp"

namespace arena::runner {

// A game runs outside the jail. So this is the one that ships with this arena, if that has the same
// rules. The file's own is loaded only if the user trusts it.
std::unique_ptr<const plugin::Rules> stored_rules(const store::Results& results,
                                                  const admission::Catalogue& catalogue,
                                                  bool trust_game);

// One for each of these entrants of the file. Their code runs only in jails.
std::vector<referee::Contestant> stored_contestants(const store::Results& results,
                                                    std::span<const store::Entrant> field,
                                                    const plugin::Rules& rules,
                                                    const Machine& machine);

}  // namespace arena::runner
