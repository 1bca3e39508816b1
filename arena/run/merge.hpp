#pragma once

#include "run/contest.hpp"

namespace arena::run {

// Joins all of a contest's shards, in any order, into the file that one run would have written. No
// plugin is run. Throws InputError before anything is written if they do not make one contest.
ContestResult merge_shards(const std::vector<std::filesystem::path>& files,
                           const std::filesystem::path& out, const Progress& progress);

}  // namespace arena::run
