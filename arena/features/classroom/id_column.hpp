// Finds the column of a roster that holds the students' IDs, and reads its cells.
#pragma once

#include "features/classroom/roster.hpp"

namespace arena::classroom {

// Returns the IDs in every column that could be the ID column. Throws InputError.
IdIndex possible_ids_in(const Sheet& sheet, const std::optional<std::string>& chosen);

// Sets `id_column` and `is_moodle_worksheet`. It takes the column that the user has `chosen`, or
// else the course system's own, or else the one that matches most of the queries. Throws InputError
// if that is unclear.
void choose_id_column(Roster& roster, CourseSystem system, const std::vector<IdQuery>& id_queries,
                      const std::optional<std::string>& chosen);

// Returns the ID in a cell, without what a spreadsheet adds: ="007" gives 007, and 1,041.0 gives
// 1041.
std::string id_in(std::string cell);

// Returns "12" for Moodle's "Participant 12", in any language. Returns "" for any other text.
std::string participant_in(const std::string& cell);

}  // namespace arena::classroom
