// What each student of a roster has handed in, alone or in a team, and what is in doubt about it.
#pragma once

#include "features/classroom/register.hpp"
#include "features/classroom/roster.hpp"

namespace arena::classroom {

struct Work {
  std::optional<Student> student{};            // if anything is certainly theirs
  std::optional<archives::Problem> problem{};  // that is still open
  std::vector<Enrolled> team{};                // all who share it, if they are several
  bool late = false;
  // Both are for the teacher.
  std::string doubt{};   // why the cell is left as it is
  std::string caveat{};  // on a mark that is given
};

struct ClassWork {
  std::vector<Work> works;             // in the order of the roster
  std::vector<std::string> unmatched;  // the names of submissions that are nobody's for certain
  std::set<std::string> doubts;        // about those
};

// `entries` took part in the contest, and `known` has a student for each of them.
ClassWork work_of(const Register& known, const std::set<std::string>& entries, const Roster& roster,
                  std::size_t marks_column, bool does_lateness_count);

}  // namespace arena::classroom
