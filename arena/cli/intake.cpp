#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {

ExitStatus intake_command(const CommandLine& line, Console& console) {
  const std::string usage = ": arena intake ARCHIVE --into DIR";
  require_operands(line, 1, 1, "one archive or folder" + usage);
  refuse_empty_values(line);
  const classroom::IntakeOrder order{
      line.operands[0], required_value(line, "--into", "the folder for the entries" + usage),
      line.value("--roster"), line.value("--id-column"), line.value("--groups")};
  for (const char* flag : {"--id-column", "--groups"}) {
    if (line.value(flag) && !order.roster) throw InputError(flag, "it is for --roster. Add that.");
  }
  const auto intake = take_in(order, admission::Catalogue::beside_program(), console.progress());
  console.print(intake, line.json);
  console.warn(intake.warnings);
  return ExitStatus::done;
}

}  // namespace arena::cli
