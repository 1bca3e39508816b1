// Computes each student's mark from their entry's results.
#pragma once

#include "features/classroom/goal_result.hpp"
#include "features/classroom/mark_column.hpp"
#include "features/classroom/marking_scheme.hpp"
#include "features/classroom/student_work.hpp"

namespace arena::classroom {

struct Mark {
  Student student;
  std::optional<SubmissionRecord> submission{};  // if anything was handed in
  std::optional<archives::Problem> problem{};    // if it is not yet resolved
  std::optional<store::Finding> verdict{};       // of the check, if there is an entry
  std::string compiler_warnings{};
  std::vector<Meeting> meetings{};
  std::vector<GoalResult> goals{};
  bool late = false;
  double points = 0;              // in rubric points, before the penalty
  double penalty = 0;             // in rubric points
  std::optional<double> value{};  // for the gradebook; none if its cell is left as it is
  // `lowest` and `highest` are the marks with bad and with good luck in every close goal.
  double lowest = 0;
  double highest = 0;
  std::string note{};  // what the teacher should look at
  std::string pseudonym{};
  std::vector<Student> team{};  // empty unless several students share the submission

  bool has_passed() const { return verdict && verdict->verdict == name_of(sim::Verdict::ok); }
  bool is_close() const { return value && lowest < highest; }
  // Returns the most games that any close goal needs to become clear.
  std::optional<std::int64_t> games_to_settle() const;
};

// Returns a mark for each student, in the order of the roster. `unreadable` is the result of
// unreadable_entries.
std::vector<Mark> marks_of(const store::Summary& summary, const ClassWork& work,
                           const Roster& roster, const MarkColumn& column,
                           const MarkingScheme& scheme, const std::set<std::string>& unreadable);

}  // namespace arena::classroom
