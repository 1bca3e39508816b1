// From a results file and a roster to marks.
#pragma once

#include "features/classroom/overview.hpp"

namespace arena::classroom {

struct GradeOrder {
  std::filesystem::path results;
  std::filesystem::path roster;
  std::filesystem::path out;
  std::optional<std::string> feedback;  // a folder
  std::optional<std::string> configuration;
  std::optional<std::string> column;
  std::optional<std::string> id_column;
  std::optional<std::string> groups;  // a file
  bool trust_game = false;
  std::vector<std::string> feature_tables;  // that a configuration may have
};

struct Grading : ClassMarks {
  store::Setup setup{};
  System system = System::plain;
  MarkColumn column{};
  Scheme scheme{};
  std::filesystem::path rubric_file{};  // empty for the default rubric
  std::vector<Group> faults{};
  std::vector<Group> alike{};
  std::filesystem::path out{};
  std::filesystem::path details{};
  std::filesystem::path feedback{};
  std::vector<std::filesystem::path> feedback_files{};  // one for each mark
  std::vector<std::string> warnings{};
};

// A game for `arena debug`.
struct Keepsake {
  std::string opponent;  // empty for a test game of the check
  std::string record;
};

// Writes the gradebook, the details and the feedback. Throws InputError before any of that, unless
// a file cannot be written.
Grading grade(const GradeOrder& order, const admission::Catalogue& catalogue,
              const std::function<runner::Machine()>& machine, const runner::Progress& progress);

}  // namespace arena::classroom
