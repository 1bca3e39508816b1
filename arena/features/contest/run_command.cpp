#include <fmt/core.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/configuration.hpp"
#include "common/cli/options.hpp"
#include "engine/runner/chosen_play.hpp"
#include "engine/runner/contest.hpp"
#include "features/contest/dry_run.hpp"
#include "features/contest/feature.hpp"
#include "features/contest/outlook_text.hpp"
#include "views/contest.hpp"
#include "views/pseudonyms.hpp"

namespace arena::contests {
namespace {

using cli::ExitStatus;

constexpr const char* run_examples = R"(Examples:
  arena run                                  plays ./arena.toml
  arena run autumn/arena.toml --games 100    a flag overrides the configuration
  arena run --bots entries --game nim --format swiss --out nim.db
  arena run --until-sure --within 1h         only the games that matter, for an hour at most
  arena run --shard 1/4 --out part-1.db      then `arena merge` the four

Run it again to go on after an interruption, or to add a late entrant.)";

struct RunOptions {
  std::vector<std::string> configurations;
  cli::PlanOptions plan;
  cli::ParallelismOptions parallelism;
  std::optional<std::string> out;
  std::optional<contest::Shard> shard;
  bool until_sure = false;
  std::optional<Duration> within;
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

Duration parse_time_for_a_run(const std::string& text) {
  return parse_duration(text, std::chrono::seconds(1), std::chrono::days(1000));
}

void announce(const runner::Outlook& outlook, const store::Setup& setup,
              const runner::Economy& economy, cli::Console& console) {
  auto text = repeats_notice(outlook, setup);
  if (outlook.time) {
    text += fmt::format("{} {} will take {} {}.\n", economy.is_wanted() ? "At most" : "The",
                        counted(outlook.games, "game"), economy.is_wanted() ? "up to" : "about",
                        time_on_cores(*outlook.time, outlook.jobs));
    if (!economy.is_wanted()) text += shortcuts_text(outlook, setup);
  }
  print_notes(text, console);
}

void warn_of_lack_of_time(const store::Setup& setup, const runner::Economy& economy,
                          cli::Console& console) {
  if (!economy.deadline) return;
  const auto late = std::chrono::steady_clock::now() - *economy.deadline;
  if (late > std::chrono::seconds(2)) {
    console.print_diagnostic(
        "warning", fmt::format("it took {} too long. Each bot must be checked and must play, "
                               "and a game that has begun is played to its end.",
                               rough_text(late)));
  }
  if (const auto games = runner::house_games_left_out(setup); games > 0) {
    console.print_diagnostic(
        "warning",
        fmt::format("there was no time for {} against the house bots, which `grade` "
                    "needs. To add them, run it again with more time, or with --until-sure.",
                    counted(games, "game")));
  }
}

ExitStatus run_contest_command(const RunOptions& options, cli::Context& context) {
  const auto began = std::chrono::steady_clock::now();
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
  plan.economy.until_sure = options.until_sure;
  if (options.within) plan.economy.deadline = began + *options.within;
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
  auto result = runner::run_contest(plan, destination, machine, console.progress(),
                                    [&](const auto& setup, const auto& outlook) {
                                      announce(outlook, setup, plan.economy, console);
                                    });
  warn_of_lack_of_time(result.summary.setup, plan.economy, console);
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
  command.flag("--until-sure", "Play only the games that could still change a rank or a mark",
               options.until_sure);
  command.option("--within", "TIME", "Play the games that tell most in that time, such as 1h",
                 options.within, parse_time_for_a_run);
  command.flag("--dry-run",
               "Show what would be played and how long it would take, and write nothing",
               options.dry_run);
  cli::add_pseudonyms_flag(command, options.pseudonyms);
}

}  // namespace arena::contests
