// Finds what each student of a roster has handed in, alone or in a team, and what is uncertain
// about it.
#pragma once

#include "features/classroom/register.hpp"

namespace arena::classroom {

struct StudentWork {
  Student student;
  std::optional<SubmissionRecord> submission{};  // if one certainly belongs to the student
  std::optional<archives::Problem> problem{};    // if it is not yet resolved
  std::vector<Student> team{};  // empty unless several students share the submission
  Arrival arrival{};
  bool is_put_in_by_hand = false;  // the teacher's entry stands in for what the student handed in
  // Two notes for the teacher.
  std::string doubt{};   // why no mark is given
  std::string caveat{};  // what to check about a mark that is given
};

struct ClassWork {
  std::vector<StudentWork> works;      // in the order of the roster
  std::vector<std::string> unmatched;  // the submissions with no certain owner
  std::set<std::string> doubts;        // why their owners are uncertain
};

// `entries` are the names that took part in the contest. `records` must have a record for each.
ClassWork find_student_work(const Register& records, const std::set<std::string>& entries,
                            const Roster& roster, std::size_t marks_column,
                            bool does_lateness_count);

}  // namespace arena::classroom
