#include <fmt/core.h>

#include "base/error.hpp"
#include "base/outputs.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "features/report/feature.hpp"
#include "views/pages/page.hpp"
#include "views/pseudonyms.hpp"

namespace arena::report {
namespace {

using cli::ExitStatus;

struct ReportOptions {
  std::vector<std::string> files;
  std::optional<std::string> out;
  bool trust_game = false;
  bool pseudonyms = false;
};

void print_summary(const views::Page& page, const std::string& file, cli::Context& context) {
  const auto& [games, replays, matches_left_out] = page.contents;
  auto text = fmt::format("Page     {} ({:.1f} MB)\nReplays  {} of {}\n", printable(file),
                          static_cast<double>(page.html.size()) / 1e6, grouped(replays),
                          counted(games, "game"));
  if (matches_left_out > 0) {
    text += fmt::format("Only in the standings and the heat map: {}\n",
                        counted(matches_left_out, "pair"));
  }
  context.print({{"page", file},
                 {"size", page.html.size()},
                 {"games", games},
                 {"replays", replays},
                 {"matches_left_out", matches_left_out}},
                text);
}

ExitStatus run_report(const ReportOptions& options, cli::Context& context) {
  const std::string usage = ": arena report RESULTS --out page.html";
  cli::require_operands(options.files, 1, 1, "a results file" + usage);
  const auto out = cli::required(options.out, "--out", "the page to write" + usage);
  const Output output{.path = out, .looks_like_this_output = [](std::string_view bytes) {
                        return bytes.starts_with(views::page_prefix);
                      }};
  OutputWriter writer("report");
  // This comes first: if --out names the results file, closing it would drop SQLite's locks.
  writer.require_free(output);
  const store::Results results(options.files[0], store::Results::Access::read);
  runner::ContestResult shown{out, store::summarise(results)};
  if (options.pseudonyms) views::pseudonymise(shown);
  const auto& summary = shown.summary;
  std::vector<std::string> warnings;
  std::optional<runner::Replayer> replayer;
  try {
    replayer.emplace(results, admission::Catalogue::beside_program(), options.trust_game);
  } catch (const InputError& refusal) {
    if (options.trust_game) throw;
    warnings.push_back(
        fmt::format("the page has no replays and no charts of moves.\n{}", refusal.what()));
  }
  if (!summary.stages.back().finished) {
    warnings.emplace_back(
        "these are not all the games of the contest. Finish it, or merge its shards.");
  }
  if (options.pseudonyms) context.console.hide_error_details();  // a failed replay names its bots
  const auto page =
      views::page_of(results, summary, replayer ? &*replayer : nullptr, ARENA_EVERYONE,
                     views::default_page_bytes, context.console.progress());
  writer.write(output, page.html);
  print_summary(page, shown.file.string(), context);
  context.console.warn(writer.warnings());
  context.console.warn(warnings);
  return ExitStatus::done;
}

void add_report_command(cli::CommandLine& line) {
  auto& command = line.add("report", "Write a web page with standings, charts and replays",
                           "Example:\n  arena report cup.db --out cup.html");
  auto& options = command.runs(run_report);
  command.operands("RESULTS", "A results file", options.files);
  command.option("--out", "FILE", "The page to write, which is new or an earlier report",
                 options.out);
  cli::add_trust_flag(command, options.trust_game);
  cli::add_pseudonyms_flag(command, options.pseudonyms);
}

}  // namespace

cli::Feature feature() { return {.add_commands = add_report_command}; }

}  // namespace arena::report
