// Marks are only given for the games of the entries as they are now.
#pragma once

#include <set>

#include "engine/store/results.hpp"
#include "features/classroom/contest_inputs.hpp"

namespace arena::classroom {

// Throws InputError if an entry was changed, added or removed after the contest took its entries,
// or if the organiser's own game or house bot was changed. The folder of entries must exist.
void require_fresh_games(const store::Results& results, const ContestInputs& inputs);

// The entries with a file that this user cannot read, or a link to a file that is gone.
std::set<std::string> unreadable_entries(const std::filesystem::path& folder);

}  // namespace arena::classroom
