#pragma once

#include "run/contest.hpp"

namespace arena::run {

// Gives a setup's annex as it must be in another folder: it may hold paths from its own.
using AnnexMover = std::function<std::string(
    const std::string& annex, const std::filesystem::path& from, const std::filesystem::path& to)>;

// Joins all of a contest's shards, in any order, into the file that one run would have written. No
// plugin is run. Throws InputError before anything is written if they do not make one contest.
ContestResult merge_shards(const std::vector<std::filesystem::path>& files,
                           const std::filesystem::path& out, const AnnexMover& move_annex,
                           const Progress& progress);

}  // namespace arena::run
