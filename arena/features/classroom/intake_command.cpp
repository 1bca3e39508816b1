#include "base/error.hpp"
#include "common/cli/options.hpp"
#include "features/classroom/feature.hpp"
#include "features/classroom/output.hpp"
#include "features/classroom/roster_options.hpp"

namespace arena::classroom {
namespace {

using cli::ExitStatus;

constexpr const char* intake_examples = R"(Examples:
  arena intake submissions.zip --into entries --roster gradebook.csv
  arena intake handed-in/ --into entries     a folder, with a file or folder for each student
Run it again with a newer download: only what has changed is replaced.)";

struct IntakeOptions {
  std::vector<std::string> archives;
  std::optional<std::string> into;
  RosterOptions roster;
};

ExitStatus run_intake(const IntakeOptions& options, cli::Context& context) {
  const std::string usage = ": arena intake ARCHIVE --into DIR";
  const auto& [roster, id_column, groups] = options.roster;
  cli::require_operands(options.archives, 1, 1, "one archive or folder" + usage);
  const std::filesystem::path folder =
      cli::required(options.into, "--into", "the folder for the entries" + usage);
  if (!roster && (id_column || groups)) {
    throw InputError(id_column ? "--id-column" : "--groups", "it is for --roster. Add that.");
  }
  const auto scan = scan_archive(options.archives[0], folder, options.roster,
                                 admission::Catalogue::beside_program().unpacker());
  const auto intake = import_submissions(scan, folder, context.console.progress());
  context.print(intake, as_json, as_text);
  context.console.warn(intake.warnings);
  return ExitStatus::done;
}

}  // namespace

void add_intake_command(cli::CommandLine& line) {
  auto& command =
      line.add("intake", "Make a folder of bots from a class's submissions", intake_examples);
  auto& options = command.runs(run_intake);
  command.operands("ARCHIVE", "A download from Canvas or Moodle, or any zip, tar or folder",
                   options.archives);
  command.option("--into", "DIR", "The folder of entries to fill", options.into);
  add_roster_options(command, options.roster);
}

}  // namespace arena::classroom
