// The table `checks` of a results file: what the check of each bot has found so far.
#pragma once

#include "engine/admission/trial.hpp"
#include "engine/store/database.hpp"

namespace arena::store {

// It lacks the caution, which only `arena check` shows.
std::optional<admission::TrialReport> read_check(const Database& database, const Hash& key);
void write_check(const Database& database, const Hash& key, const admission::TrialReport& report);

}  // namespace arena::store
