#include "base/error.hpp"
#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"
#include "features/report/page_file.hpp"

namespace arena::report {

cli::ExitStatus cli::report_command(const cli::CommandLine& line, cli::Console& console) {
  const std::string usage = ": arena report RESULTS --out page.html";
  cli::require_operands(line, 1, 1, "a results file" + usage);
  cli::refuse_empty_values(line);
  const auto out = cli::required_value(line, "--out", "the page to write" + usage);
  // Before the results are open: were this the same file, closing it would drop SQLite's locks.
  check_place_for_page(out);
  const store::Results results(line.operands[0], store::Results::Access::read);
  const auto shown = cli::as_shown(line, {out, store::summarise(results)});
  const auto& summary = shown.summary;
  std::vector<std::string> warnings;
  std::optional<runner::Replayer> replayer;
  try {
    replayer.emplace(results, admission::Catalogue::beside_program(), line.trust_game);
  } catch (const InputError& refusal) {
    if (line.trust_game) throw;
    warnings.push_back(std::string("the page has no replays and no charts of moves.\n") +
                       refusal.what());
  }
  if (!summary.stages.back().finished) {
    warnings.emplace_back(
        "these are not all the games of the contest. Finish it, or merge its shards.");
  }
  if (line.pseudonyms) console.withhold_errors();  // a replay that fails names its bots
  const auto page = views::page_of(results, summary, replayer ? &*replayer : nullptr,
                                    views::usual_page_bytes, console.progress());
  auto written = write_page(out, page);
  written.file = shown.file;
  console.print(written, line.json);
  console.warn(written.warnings);
  console.warn(warnings);
  return cli::ExitStatus::done;
}

}  // namespace arena::report
