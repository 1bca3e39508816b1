#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {

ExitStatus verify_command(const CommandLine& line, Console& console) {
  require_operands(line, 1, 1, "a results file: arena verify RESULTS");
  const auto verification =
      run::verify_results(line.operands[0], line.trust_game, venue_of(line), console.progress());
  console.print(verification, line.json);
  return verification.passed() ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace arena::cli
