#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {

ExitStatus list_command(const CommandLine& line, Console& console) {
  console.print(run::list_shipped(venue_of(line)), line.json);
  return ExitStatus::done;
}

}  // namespace arena::cli
