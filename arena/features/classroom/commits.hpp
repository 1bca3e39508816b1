// Finds the bots in a repository's history that could count.
#pragma once

#include "features/classroom/class_archive.hpp"
#include "features/classroom/rubric.hpp"

namespace arena::classroom {

// Returns at least one upload, with the latest last. An upload's time is that of the commit which
// gave the bot that form. `deadline` is the student's own. A repository that cannot be read gives
// an upload with that problem.
std::vector<Upload> uploads_in_repository(const ClassArchive& listing, const Submitter& submitter,
                                          Policy policy, Moment deadline);

}  // namespace arena::classroom
