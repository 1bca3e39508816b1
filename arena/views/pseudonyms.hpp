// Made-up names, for tables that the class will see.
#pragma once

#include "engine/runner/contest.hpp"

namespace arena::views {

// Maps the name of each entry in the folder to its pseudonym, which depends on the secret seed.
std::map<std::string, std::string> pseudonyms_of(const store::Setup& setup);

// Removes all that could identify a student: names, the order of names, and the text of faults,
// warnings, titles and paths. Only the bots that ship with the arena keep their names.
void pseudonymise(runner::ContestResult& result);

}  // namespace arena::views
