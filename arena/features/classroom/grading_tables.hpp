// The two CSV files that `arena grade` writes: the gradebook and the details.
#pragma once

#include "features/classroom/grading.hpp"

namespace arena::classroom {

// Returns the roster's file with the marks filled in. Every other byte stays as it was.
std::string gradebook_table(const Roster& roster, const Grading& grading);

// Returns a row of details for each student. Users rely on these columns, so never change one.
std::string details_table(const Grading& grading);

// These two recognise the files of an earlier run, which may be replaced.
bool is_details_table(std::string_view bytes);
// Returns whether `bytes` are this roster with the marks of `details_file`, and no other change.
bool is_marked_roster(std::string_view bytes, const Roster& roster, const MarkColumn& column,
                      const std::filesystem::path& details_file);

}  // namespace arena::classroom
