// All that `arena grade` finds and writes, and the steps that fill it in and write it.
#pragma once

#include "base/outputs.hpp"
#include "engine/runner/configuration.hpp"
#include "features/classroom/contest_inputs.hpp"
#include "features/classroom/entry_score.hpp"
#include "features/classroom/likeness.hpp"
#include "features/classroom/mark_column.hpp"
#include "features/classroom/student_work.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::classroom {

struct Mark : StudentWork, EntryScore {
  Decisions decisions{};
  Lateness lateness{};
  bool is_repaired = false;       // the teacher has changed the entry, or put it in by hand
  double penalty = 0;             // in rubric points
  double deduction = 0;           // in the gradebook's points
  std::optional<double> value{};  // for the gradebook; none if its cell is left as it is
  // `lowest` and `highest` are the marks with bad and with good luck in every close goal.
  double lowest = 0;
  double highest = 0;
  std::string note{};  // what the teacher should look at
  std::string pseudonym{};

  bool is_excused() const { return decision_of(Decision::Kind::excused, decisions) != nullptr; }
  // Returns a sentence or two for each decision, and for a repair.
  std::vector<std::string> decision_texts() const;
  bool is_close() const { return value && lowest < highest; }
  // Returns the most games that any close goal needs to become clear.
  std::optional<std::int64_t> games_to_settle() const;
};

struct Grading {
  store::Summary summary;
  Register records;
  Roster roster;
  MarkColumn column;
  MarkingScheme scheme;
  std::filesystem::path rubric_file;     // empty for the default rubric
  std::filesystem::path decisions_file;  // empty if there is none
  ClassWork work;
  std::map<std::string, Decisions> decisions;  // by student ID
  std::vector<Mark> marks;                     // in the order of the roster
  std::vector<NameGroup> similar;
  std::filesystem::path out;
  std::filesystem::path details;
  std::filesystem::path feedback;
  std::vector<std::filesystem::path> feedback_files;  // one for each mark
  std::vector<std::string> warnings;
};

// Returns a mark for each student. `unreadable` is the result of unreadable_entries.
std::vector<Mark> marks_of(const Grading& grading, const std::set<std::string>& unreadable);

// Gives each decision to its students. Throws InputError if one is about nobody in the class, or
// contradicts another.
void assign_decisions(const Decisions& all, Grading& grading);

// Groups the students by verdict or problem, with the most common first.
std::vector<NameGroup> common_faults(std::span<const Mark> marks);

// Adds what the teacher should know before using the marks. Throws InputError if no submission
// belongs to a student, because the roster is then probably the wrong one, or if lateness cannot be
// told.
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
