// Checks that the entries in the folder are still those that played, so that no mark is out of
// date.
#pragma once

#include <set>

#include "engine/store/results.hpp"
#include "features/classroom/contest_inputs.hpp"

namespace arena::classroom {

// Throws InputError if an entry was changed, added or removed after the contest started, or if the
// teacher's own game or house bot was changed. The folder of entries must exist.
void require_fresh_games(const store::Results& results, const ContestInputs& inputs);

// Removes the reports of the entries that have left the folder, but play on in a closed field.
void forget_withdrawn_entries(store::Setup& setup);

// Returns the names of the entries that hold an unreadable file or a broken link.
std::set<std::string> unreadable_entries(const std::filesystem::path& folder);

}  // namespace arena::classroom
