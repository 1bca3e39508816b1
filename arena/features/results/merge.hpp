#pragma once

#include "engine/runner/contest.hpp"

namespace arena::results {

// Gives a file's attachment as it must be in another folder: it may hold paths from its own.
using AttachmentMover =
    std::function<std::string(const std::string& attachment, const std::filesystem::path& from,
                              const std::filesystem::path& to)>;

// Joins all of a contest's shards, in any order, into the file that one run would have written. No
// plugin is run. Throws InputError before anything is written if they do not make one contest.
runner::ContestResult merge_shards(const std::vector<std::filesystem::path>& files,
                                   const std::filesystem::path& out,
                                   const AttachmentMover& move_attachment,
                                   const runner::Progress& progress);

}  // namespace arena::results
