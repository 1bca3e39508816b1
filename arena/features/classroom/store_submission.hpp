#pragma once

#include "features/classroom/intake.hpp"

namespace arena::classroom {

// Makes the bot the submission's entry, or else keeps its files and its problem for the teacher.
// Throws InputError if the files cannot be written.
Change store_submission(SubmissionRecord& submission, const archives::FoundBot& found,
                        EntriesFolder& folder);

}  // namespace arena::classroom
