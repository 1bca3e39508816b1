// All that `arena grade` found and wrote. Its text, JSON and files are made from this.
#pragma once

#include "features/classroom/overview.hpp"

namespace arena::classroom {

struct Grading {
  std::vector<Mark> marks;             // in the order of the roster
  std::vector<std::string> unmatched;  // the submissions that belong to no student
  store::Setup setup{};
  CourseSystem system = CourseSystem::plain;
  MarkColumn column{};
  MarkingScheme scheme{};
  std::filesystem::path rubric_file{};  // empty for the default rubric
  std::vector<NameGroup> faults{};
  std::vector<NameGroup> similar{};
  std::filesystem::path out{};
  std::filesystem::path details{};
  std::filesystem::path feedback{};
  std::vector<std::filesystem::path> feedback_files{};  // one for each mark
  std::vector<std::string> warnings{};
};

}  // namespace arena::classroom
