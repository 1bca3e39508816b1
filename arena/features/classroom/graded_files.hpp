// The files that grading writes.
#pragma once

#include "base/outputs.hpp"
#include "features/classroom/grading.hpp"

namespace arena::classroom {

// All throw InputError.
class GradedFiles {
 public:
  // Only looks. The roster and the column must outlive it.
  GradedFiles(const std::filesystem::path& out, const std::optional<std::string>& feedback,
              std::initializer_list<std::filesystem::path> inputs, const Roster& roster,
              const MarkColumn& column);

  const std::filesystem::path& details() const { return details_.path; }
  const std::filesystem::path& feedback() const { return feedback_; }

  // Gives each mark's file. These students' feedback under earlier names is removed, so that none
  // is handed back twice.
  std::vector<std::filesystem::path> write_feedback(
      const Grading& grading, const std::function<std::string(const Mark&)>& text_of);
  void write_tables(const std::string& gradebook, const std::string& details);
  std::vector<std::string> warnings() const { return writer_.warnings(); }

 private:
  OutputWriter writer_{"grade"};
  Output out_;
  Output details_;
  std::filesystem::path feedback_;
};

}  // namespace arena::classroom
