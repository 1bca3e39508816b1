#include <fmt/core.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/configuration.hpp"
#include "common/cli/options.hpp"
#include "engine/runner/contest.hpp"
#include "features/contest/dry_run.hpp"
#include "features/contest/feature.hpp"
#include "views/contest.hpp"
#include "views/pseudonyms.hpp"

namespace arena::contests {
namespace {

using cli::ExitStatus;

constexpr const char* run_examples = R"(Examples:
  arena run                                  plays ./arena.toml
  arena run autumn/arena.toml --games 100    a flag overrides the configuration
  arena run --bots entries --game nim --format swiss --out nim.db
  arena run --shard 1/4 --out part-1.db      then `arena merge` the four

Run it again to go on after an interruption, or to add a late entrant.)";

struct RunOptions {
  std::vector<std::string> configurations;
  cli::PlanOptions plan;
  cli::ParallelismOptions parallelism;
  std::optional<std::string> out;
  std::optional<contest::Shard> shard;
  bool dry_run = false;
  bool pseudonyms = false;
};

contest::Shard parse_shard(std::string_view text) {
  const auto parts = split(text, '/');
  if (parts.size() != 2) {
    throw InputError(
        fmt::format("{} is not a shard. Write the first of four as 1/4.", in_quotes(text)));
  }
  const auto count = parse_count(parts[1], 1, contest::max_shards);
  return {parse_count(parts[0], 1, count), count};
}

ExitStatus run_contest_command(const RunOptions& options, cli::Context& context) {
  auto& console = context.console;
  const auto path = cli::configuration_path(options.configurations);
  if (path.empty() && !options.plan.folder) {
    throw InputError(
        "there is no arena.toml here. Name a configuration, or give --bots DIR and --game GAME.");
  }
  const auto configuration = cli::read_configuration(path, options.plan, context);
  const auto machine = cli::machine_of(context.allow_no_landlock, options.parallelism);
  auto plan = configuration ? configuration->plan : runner::Plan();
  plan.shard = options.shard;
  cli::apply_options(options.plan, machine.catalogue, plan);
  if (options.dry_run && options.pseudonyms) {
    throw InputError("--pseudonyms",
                     "a dry run has no seed to make them of. Leave one of the two out.");
  }
  if (options.pseudonyms) console.hide_error_details();

  runner::Destination destination{options.out.value_or(""), path.parent_path() / "results"};
  const auto folder = options.out ? destination.file.parent_path() : destination.folder;
  for (const auto& feature : context.features) {
    if (feature.make_attachment == nullptr) continue;
    const auto text = feature.make_attachment(
        {plan, configuration ? &*configuration : nullptr, machine.catalogue, folder});
    destination.on_open = [text](store::Results& results) { results.attach(text); };
  }
  if (options.dry_run) {
    const auto preview = preview_contest(plan, destination, machine, console.progress());
    context.print(preview, dry_run_json, dry_run_text);
    console.warn(preview.warnings);
    return ExitStatus::done;
  }
  auto result = runner::run_contest(plan, destination, machine, console.progress());
  if (options.pseudonyms) views::pseudonymise(result);
  context.print(result, views::contest_json, views::contest_text);
  console.warn(result.warnings);
  if (result.summary.games == 0 && !plan.shard) {
    console.print_diagnostic("warning", "no game was played: that takes two admitted entrants.");
  }
  return ExitStatus::done;
}

}  // namespace

void add_run_command(cli::CommandLine& line) {
  auto& command =
      line.add("run", "Play a contest into a results file, and rank the bots", run_examples);
  auto& options = command.runs(run_contest_command);
  command.operands("CONFIG", "The configuration (default: ./arena.toml)", options.configurations);
  command.option("--bots", "DIR", "The folder of entrants", options.plan.folder);
  command.option("--out", "FILE", "The results file (default: one for each contest in results/)",
                 options.out);
  cli::add_key_option(command, options.plan, "format", "FORMAT",
                      "round-robin (the default), knockout, swiss or gauntlet");
  cli::add_key_option(command, options.plan, "swiss_rounds", "N",
                      "Rounds of a Swiss (default: enough to single out a winner)");
  cli::add_game_options(command, options.plan,
                        "A number or a text (default: a random one, kept in the results)");
  cli::add_determinism_option(command, options.plan);
  cli::add_play_options(command, options.plan, options.parallelism);
  command.option("--shard", "I/N", "Play only share I of N, for `arena merge`", options.shard,
                 parse_shard);
  command.flag("--dry-run", "Show what would be played, and write nothing", options.dry_run);
  cli::add_pseudonyms_flag(command, options.pseudonyms);
}

}  // namespace arena::contests
