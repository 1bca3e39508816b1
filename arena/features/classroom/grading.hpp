// From a results file and a roster to marks.
#pragma once

#include "features/classroom/overview.hpp"

namespace arena::classroom {

struct Grading {
  std::vector<Mark> marks;             // in the order of the roster
  std::vector<std::string> unmatched;  // the names of submissions that are nobody's on it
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

}  // namespace arena::classroom
