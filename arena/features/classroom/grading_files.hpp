// Names and writes the output files of `arena grade`, without replacing any file of the user's.
#pragma once

#include "base/outputs.hpp"
#include "features/classroom/grading.hpp"

namespace arena::classroom {

// All functions throw InputError.
class GradingFiles {
 public:
  // Checks that the outputs would replace none of the `inputs` and no other file of the user's, and
  // writes nothing yet. The roster and the column must outlive this object.
  GradingFiles(const std::filesystem::path& out, const std::optional<std::string>& feedback,
               std::initializer_list<std::filesystem::path> inputs, const Roster& roster,
               const MarkColumn& column);

  const std::filesystem::path& details() const { return details_.path; }
  const std::filesystem::path& feedback() const { return feedback_; }

  // Returns the path of each mark's file. Feedback that these students got under other file names
  // is removed, so that nobody gets two files.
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
