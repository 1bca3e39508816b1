#include "cli/commands.hpp"

namespace arena::cli {

ExitStatus doctor_command(const CommandLine& line, Console& console) {
  const auto diagnosis =
      run::diagnose(admission::Catalogue::beside_program(), line.allow_no_landlock);
  console.print(diagnosis, line.json);
  return diagnosis.ready ? ExitStatus::done : ExitStatus::machine_fault;
}

}  // namespace arena::cli
