#include "common/cli/options.hpp"
#include "features/results/feature.hpp"
#include "views/contest.hpp"
#include "views/pseudonyms.hpp"

namespace arena::results {
namespace {

using cli::ExitStatus;

struct StandingsOptions {
  std::vector<std::string> files;
  bool pseudonyms = false;
};

ExitStatus run_standings(const StandingsOptions& options, cli::Context& context) {
  cli::require_operands(options.files, 1, 1, "a results file: arena standings RESULTS");
  const store::Results results(options.files[0], store::Results::Access::read);
  runner::ContestResult shown{results.path(), store::summarise(results)};
  if (options.pseudonyms) views::pseudonymise(shown);
  context.print(shown, views::contest_json, views::contest_text);
  return ExitStatus::done;
}

}  // namespace

void add_standings_command(cli::CommandLine& line) {
  auto& command = line.add("standings", "Print the standings of a results file",
                           "Example:\n  arena standings cup.db");
  auto& options = command.runs(run_standings);
  command.operands("RESULTS", "A results file", options.files);
  cli::add_pseudonyms_flag(command, options.pseudonyms);
}

}  // namespace arena::results
