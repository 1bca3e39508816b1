// Names for tables that the class will see.
#pragma once

#include "engine/runner/contest.hpp"

namespace arena::views {

// By the name of each entry in the folder. They follow from the contest's seed, which is a secret.
std::map<std::string, std::string> pseudonyms_of(const store::Setup& setup);

// Afterwards neither a name, nor an order of names, nor the words of a fault, a warning, a title or
// a path tell who is who. Only the bots that ship with the arena keep their names.
void pseudonymise(runner::ContestResult& result);

}  // namespace arena::views
