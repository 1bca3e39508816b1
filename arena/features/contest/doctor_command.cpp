#include "common/cli/commands.hpp"

namespace arena::contests {

cli::ExitStatus cli::doctor_command(const cli::CommandLine& line, cli::Console& console) {
  const auto diagnosis =
      diagnose(admission::Catalogue::beside_program(), line.allow_no_landlock);
  console.print(diagnosis, line.json);
  return diagnosis.ready ? cli::ExitStatus::done : cli::ExitStatus::machine_fault;
}

}  // namespace arena::contests
