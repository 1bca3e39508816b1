#include "common/cli/options.hpp"
#include "features/classroom/class_text.hpp"
#include "features/classroom/feature.hpp"
#include "features/classroom/roster_options.hpp"

namespace arena::classroom {
namespace {

using cli::ExitStatus;

constexpr const char* grade_examples = R"(Examples:
  arena grade class.db --roster gradebook.csv --out marks.csv
  arena grade class.db --roster gradebook.csv --out marks.csv --column "Bot contest"
Beside marks.csv it writes marks-details.csv, and a file for each student in marks-feedback/.)";

struct GradeOptions {
  std::vector<std::string> files;
  RosterOptions roster;
  std::optional<std::string> out;
  std::optional<std::string> column;
  std::optional<std::string> feedback;
  std::optional<std::string> configuration;
  bool trust_game = false;
};

ExitStatus run_grade(const GradeOptions& options, cli::Context& context) {
  const std::string usage = ": arena grade RESULTS --roster CSV --out CSV";
  cli::require_operands(options.files, 1, 1, "a results file" + usage);
  const GradeOrder order{
      .results = options.files[0],
      .roster = cli::required(options.roster.file, "--roster", "the gradebook" + usage),
      .out = cli::required(options.out, "--out", "the file for the marks" + usage),
      .feedback = options.feedback,
      .configuration = options.configuration,
      .column = options.column,
      .id_column = options.roster.id_column,
      .groups = options.roster.groups,
      .trust_game = options.trust_game,
      .feature_tables = context.feature_tables()};
  const auto grading = grade(
      order, admission::Catalogue::beside_program(),
      [&] { return cli::machine_of(context.allow_no_landlock); }, context.console.progress());
  context.print(grading, as_json, as_text);
  context.console.warn(grading.warnings);
  return ExitStatus::done;
}

}  // namespace

void add_grade_command(cli::CommandLine& line) {
  auto& command = line.add("grade", "Write marks into a gradebook, and feedback for each student",
                           grade_examples);
  auto& options = command.runs(run_grade);
  command.operands("RESULTS", "A results file", options.files);
  add_roster_options(command, options.roster);
  command.option("--out", "FILE", "The gradebook to write, in the roster's own format",
                 options.out);
  command.option("--column", "HEADING", "The column for the marks (default: the only assignment's)",
                 options.column);
  command.option("--feedback", "DIR", "The folder for the feedback (default: named after --out)",
                 options.feedback);
  command.option("--config", "FILE", "The configuration with the [rubric] (default: the contest's)",
                 options.configuration);
  cli::add_trust_flag(command, options.trust_game);
}

}  // namespace arena::classroom
