// Loads the game and bots of a results file, which may be a stranger's. Errors are InputErrors.
#pragma once

#include "engine/runner/plan.hpp"
#include "engine/store/results.hpp"

namespace arena::runner {

// A game runs outside the jail. So this loads the game that ships with this arena, if it has the
// same rules. The copy in the file is loaded only if the user trusts it, or has run it before.
std::unique_ptr<const plugin::Rules> stored_rules(const store::Results& results,
                                                  const admission::Catalogue& catalogue,
                                                  bool trust_game);

// Returns a contestant for each of these entrants. Their code runs only in jails. Unless `python`
// names one, they get the Python that they had, as far as compile::python_to_repeat allows.
std::vector<referee::Contestant> stored_contestants(const store::Results& results,
                                                    std::span<const store::Entrant> field,
                                                    const plugin::Rules& rules,
                                                    const Machine& machine,
                                                    std::filesystem::path python = {});

}  // namespace arena::runner
