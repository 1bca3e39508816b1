#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"
#include "features/classroom/feedback.hpp"

namespace arena::classroom {

cli::ExitStatus cli::grade_command(const cli::CommandLine& line, cli::Console& console) {
  const std::string usage = ": arena grade RESULTS --roster CSV --out CSV";
  cli::require_operands(line, 1, 1, "a results file" + usage);
  cli::refuse_empty_values(line);
  const GradeOrder order{
      .results = line.operands[0],
      .roster = cli::required_value(line, "--roster", "the gradebook" + usage),
      .out = cli::required_value(line, "--out", "the file for the marks" + usage),
      .feedback = line.value("--feedback"),
      .configuration = line.value("--config"),
      .column = line.value("--column"),
      .id_column = line.value("--id-column"),
      .groups = line.value("--groups"),
      .trust_game = line.trust_game};
  const auto grading = grade(
      order, admission::Catalogue::beside_program(), [&] { return cli::venue_of(line); },
      {feedback_text, details_table}, console.progress());
  console.print(grading, line.json);
  console.warn(grading.warnings);
  return cli::ExitStatus::done;
}

}  // namespace arena::classroom
