// Each student of a roster, with the entry that is theirs and the mark that it earns.
#pragma once

#include "features/classroom/attainment.hpp"
#include "features/classroom/house_goals.hpp"
#include "features/classroom/mark_column.hpp"
#include "features/classroom/work.hpp"

namespace arena::classroom {

struct Mark {
  Enrolled enrolled;
  std::optional<Student> student{};            // if anything was handed in
  std::optional<archives::Problem> problem{};  // that is still open
  std::optional<store::Finding> verdict{};     // of the check, if there is an entry
  std::string compiler_warnings{};
  std::vector<Meeting> meetings{};
  std::vector<Attainment> goals{};
  bool late = false;
  double points = 0;              // of the rubric's, before the penalty
  double penalty = 0;             // likewise
  std::optional<double> value{};  // for the gradebook; none if its cell is left as it is
  double lowest = 0;              // had chance gone against it in each close goal
  double highest = 0;
  std::string note{};  // for the teacher, who should look at it
  std::string pseudonym{};
  std::vector<Enrolled> team{};  // all who share the submission, if they are several

  bool has_passed() const { return verdict && verdict->verdict == name_of(sim::Verdict::ok); }
  bool is_close() const { return value && lowest < highest; }
  std::optional<std::int64_t> games_to_settle() const;
};

// Returns a mark for each student, in the order of the roster. `unreadable` is the result of
// unreadable_entries.
std::vector<Mark> marks_of(const store::Summary& summary, const ClassWork& work,
                           const Roster& roster, const MarkColumn& column, const Scheme& scheme,
                           const std::set<std::string>& unreadable);

}  // namespace arena::classroom
