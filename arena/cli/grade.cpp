#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "report/feedback.hpp"

namespace arena::cli {

ExitStatus grade_command(const CommandLine& line, Console& console) {
  const std::string usage = ": arena grade RESULTS --roster CSV --out CSV";
  require_operands(line, 1, 1, "a results file" + usage);
  refuse_empty_values(line);
  const classroom::GradeOrder order{
      .results = line.operands[0],
      .roster = required_value(line, "--roster", "the gradebook" + usage),
      .out = required_value(line, "--out", "the file for the marks" + usage),
      .feedback = line.value("--feedback"),
      .configuration = line.value("--config"),
      .column = line.value("--column"),
      .id_column = line.value("--id-column"),
      .groups = line.value("--groups"),
      .trust_game = line.trust_game};
  const auto grading = grade(
      order, admission::Catalogue::beside_program(), [&] { return venue_of(line); },
      {report::feedback_text, report::details_table}, console.progress());
  console.print(grading, line.json);
  console.warn(grading.warnings);
  return ExitStatus::done;
}

}  // namespace arena::cli
