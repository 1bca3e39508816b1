#include "report/export.hpp"

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {

ExitStatus export_command(const CommandLine& line, Console& console) {
  require_operands(line, 2, 2,
                   "a results file and a table: arena export RESULTS standings|games|moves");
  const auto& table = line.operands[1];
  const std::vector<std::string> tables = {"standings", "games", "moves"};
  if (std::ranges::count(tables, table) == 0)
    throw InputError(unknown_word("table", table, tables));
  const store::Results results(line.operands[0], store::Results::Access::read);
  bool whole = false;
  if (table == "standings") whole = report::export_standings(results, line.json, console.sink());
  if (table == "games") whole = report::export_games(results, line.json, console.sink());
  if (table == "moves") {
    const run::Replayer replayer(results, admission::Catalogue::beside_program(), line.trust_game);
    whole = report::export_moves(results, replayer, line.json, console.sink());
  }
  if (!whole) {
    console.complain("warning",
                     "these are not all the games of the contest. Finish it, or merge its shards.");
  }
  return ExitStatus::done;
}

}  // namespace arena::cli
