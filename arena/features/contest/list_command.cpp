#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"

namespace arena::contests {

cli::ExitStatus cli::list_command(const cli::CommandLine& line, cli::Console& console) {
  console.print(runner::list_shipped(cli::venue_of(line)), line.json);
  return cli::ExitStatus::done;
}

}  // namespace arena::contests
