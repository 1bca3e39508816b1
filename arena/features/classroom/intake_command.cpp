#include "base/error.hpp"
#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"

namespace arena::classroom {

cli::ExitStatus cli::intake_command(const cli::CommandLine& line, cli::Console& console) {
  const std::string usage = ": arena intake ARCHIVE --into DIR";
  cli::require_operands(line, 1, 1, "one archive or folder" + usage);
  cli::refuse_empty_values(line);
  const IntakeOrder order{
      line.operands[0], cli::required_value(line, "--into", "the folder for the entries" + usage),
      line.value("--roster"), line.value("--id-column"), line.value("--groups")};
  for (const char* flag : {"--id-column", "--groups"}) {
    if (line.value(flag) && !order.roster) throw InputError(flag, "it is for --roster. Add that.");
  }
  const auto intake = take_in(order, admission::Catalogue::beside_program(), console.progress());
  console.print(intake, line.json);
  console.warn(intake.warnings);
  return cli::ExitStatus::done;
}

}  // namespace arena::classroom
