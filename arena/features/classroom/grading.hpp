// All that `arena grade` finds and writes, and the steps that fill it in and write it.
#pragma once

#include "base/outputs.hpp"
#include "engine/runner/configuration.hpp"
#include "features/classroom/contest_inputs.hpp"
#include "features/classroom/goal_result.hpp"
#include "features/classroom/mark_column.hpp"
#include "features/classroom/marking_scheme.hpp"
#include "features/classroom/student_work.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::classroom {

struct Mark : StudentWork {
  std::optional<store::Finding> verdict{};  // of the check, if there is an entry
  std::string compiler_warnings{};
  bool is_timed = false;
  std::vector<Meeting> meetings{};
  std::vector<GoalResult> goals{};
  double points = 0;              // in rubric points, before the penalty
  double penalty = 0;             // in rubric points
  std::optional<double> value{};  // for the gradebook; none if its cell is left as it is
  // `lowest` and `highest` are the marks with bad and with good luck in every close goal.
  double lowest = 0;
  double highest = 0;
  std::string note{};  // what the teacher should look at
  std::string pseudonym{};

  bool has_passed() const { return verdict && verdict->verdict == name_of(sim::Verdict::ok); }
  bool is_close() const { return value && lowest < highest; }
  // Returns the most games that any close goal needs to become clear.
  std::optional<std::int64_t> games_to_settle() const;
};

struct NameGroup {
  std::string kind;
  std::vector<std::string> names;
};

// The kinds of similarity. These names appear in --json, so they must not change.
constexpr const char* unchanged_starter = "starter";
constexpr const char* same_code = "same-code";
constexpr const char* same_play = "same-play";

struct Grading {
  store::Summary summary;
  Register records;
  Roster roster;
  MarkColumn column;
  MarkingScheme scheme;
  std::filesystem::path rubric_file;  // empty for the default rubric
  ClassWork work;
  std::vector<Mark> marks;  // in the order of the roster
  std::vector<NameGroup> similar;
  std::filesystem::path out;
  std::filesystem::path details;
  std::filesystem::path feedback;
  std::vector<std::filesystem::path> feedback_files;  // one for each mark
  std::vector<std::string> warnings;
};

// Returns a mark for each student. `unreadable` is the result of unreadable_entries.
std::vector<Mark> marks_of(const Grading& grading, const std::set<std::string>& unreadable);

// Groups the entries by similarity. Entries that play the same moves form a group only if their
// code is not all the same.
std::vector<NameGroup> similar_entries(const store::Setup& setup,
                                       const admission::Catalogue& catalogue,
                                       const plugin::Rules& rules);

// Groups the students by verdict or problem, with the most common first.
std::vector<NameGroup> common_faults(std::span<const Mark> marks);

// Adds what the teacher should know before using the marks. Throws InputError if no submission
// belongs to a student, because the roster is then probably the wrong one.
void add_warnings(Grading& grading, const ContestInputs& inputs,
                  const std::optional<runner::Configuration>& configured);

// Throws InputError if the gradebook or the details would replace one of the `inputs`, or any other
// file of the user's.
void require_free_tables(const Grading& grading,
                         std::initializer_list<std::filesystem::path> inputs,
                         const OutputWriter& writer);
void write_tables(const Grading& grading, OutputWriter& writer);
// Sets `feedback_files`, and writes them. Feedback that these students got under other file names
// is removed, so that nobody gets two files.
void write_feedback(Grading& grading, OutputWriter& writer,
                    const std::function<std::string(const Mark&)>& text_of);

std::string as_text(const Grading& grading, const views::Palette& palette);
views::Json as_json(const Grading& grading);

}  // namespace arena::classroom
