#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {

ExitStatus standings_command(const CommandLine& line, Console& console) {
  require_operands(line, 1, 1, "a results file: arena standings RESULTS");
  const store::Results results(line.operands[0], store::Results::Access::read);
  console.print(as_shown(line, {results.path(), store::summarise(results)}), line.json);
  return ExitStatus::done;
}

}  // namespace arena::cli
