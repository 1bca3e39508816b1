// The files that grading writes. It replaces none that it was given, or that is of another kind.
#pragma once

#include "classroom/grade.hpp"

namespace arena::classroom {

// How each feedback file begins, by which it is known later.
constexpr std::string_view feedback_heading = "Feedback on your bot";

// All throw InputError.
class GradedFiles {
 public:
  // Only looks.
  GradedFiles(const GradeOrder& order, const std::filesystem::path& configuration);

  const std::filesystem::path& details() const { return details_; }
  const std::filesystem::path& feedback() const { return feedback_; }

  // Gives each mark's file. These students' feedback under earlier names is removed, so that none
  // is handed back twice.
  std::vector<std::filesystem::path> write_feedback(
      const Grading& grading, const std::function<std::string(const Mark&)>& text_of) const;
  void write_tables(const std::string& gradebook, const std::string& details) const;

 private:
  std::filesystem::path out_;
  std::filesystem::path details_;
  std::filesystem::path feedback_;
};

}  // namespace arena::classroom
