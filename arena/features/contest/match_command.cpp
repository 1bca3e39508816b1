#include <fmt/core.h>

#include "base/error.hpp"
#include "common/cli/options.hpp"
#include "common/cli/program.hpp"
#include "engine/runner/match.hpp"
#include "features/contest/feature.hpp"
#include "features/contest/match_output.hpp"
#include "views/findings.hpp"

namespace arena::contests {
namespace {

using cli::ExitStatus;

constexpr const char* match_examples = R"(Examples:
  arena match my_bot.so markov --game rps --games 100
  arena match pattern:moves=rock-rock-paper frequency --game rps --set rounds=50 --seed 7
  arena match my_bot.so random --game nim --games 1 --log
  arena match new.so old.so --game connect4 --set opening=2 --until-sure
  arena match my_bot.so markov --game rps --set rounds=100000000 --games 1 --trusted)";

// The defaults with --until-sure.
constexpr int usual_margin = 30;
constexpr int most_games_until_sure = 100'000;

struct MatchOptions {
  std::vector<std::string> bots;
  cli::PlanOptions plan;
  cli::PaceOptions pace;
  std::optional<std::string> out;
  bool log = false;
  bool trusted = false;
  bool until_sure = false;
  std::optional<std::int64_t> margin;
};

runner::MatchPlan plan_of_match(const MatchOptions& options,
                                const admission::Catalogue& catalogue) {
  if (options.log && options.trusted) {
    throw InputError("--log",
                     "it needs the jail. Leave out --trusted, or leave out --log: what a trusted "
                     "bot prints goes to standard error.");
  }
  if (options.margin && !options.until_sure)
    throw InputError("--margin", "it is for --until-sure. Add that.");
  runner::MatchPlan plan{cli::plan_of_named_bots(options.bots, options.plan, catalogue)};
  plan.out = options.out.value_or("");
  plan.log = options.log;
  plan.trusted = options.trusted;
  if (options.until_sure) {
    plan.margin = static_cast<double>(options.margin.value_or(usual_margin));
    if (!options.plan.has("games")) plan.tournament.games = most_games_until_sure;
  }
  return plan;
}

ExitStatus run_match(const MatchOptions& options, cli::Context& context) {
  auto& console = context.console;
  cli::require_operands(options.bots, 2, 2, "two bots: arena match BOT BOT --game GAME");
  if (options.trusted) cli::blame_bots_for_crashes();
  const auto machine = cli::machine_of(context.allow_no_landlock || options.trusted, options.pace);
  const auto plan = plan_of_match(options, machine.catalogue);
  if (options.trusted) {
    console.complain("warning",
                     "--trusted runs both bots inside the arena, with no jail and no limits on "
                     "time or memory.\nThey can do all that you can.");
  }
  const auto outcome = runner::play_match(plan, machine, console.progress());
  if (const auto* match = std::get_if<runner::MatchResult>(&outcome)) {
    context.print(*match, full_match_json, match_text);
    console.warn(match->warnings);
    return ExitStatus::done;
  }
  context.print(std::get<runner::CheckResult>(outcome), views::check_json, views::check_text);
  console.complain("error", "the match was not played, because a bot does not load.");
  return ExitStatus::failed;
}

}  // namespace

void add_match_command(cli::CommandLine& line) {
  auto& command = line.add("match", "Play two bots against each other", match_examples);
  auto& options = command.runs(run_match);
  command.operands(
      "BOT", "Two: each a source file, a library, a folder, or a house bot, with :key=value,...",
      options.bots);
  cli::add_game_options(command, options.plan,
                        "A number or a text (default: a random one, which is printed)");
  cli::add_play_options(command, options.plan, options.pace);
  command.option("--out", "FILE", "Keep the games in a results file", options.out);
  command.flag("--log", "Show each move, its time, and what the bot printed", options.log);
  command.flag("--trusted",
               "Run both bots inside the arena, with no jail and no limits. Only for bots of your "
               "own; long games are far faster",
               options.trusted);
  command.flag("--until-sure",
               fmt::format("Play until one bot is shown to be stronger, or both to be level; "
                           "--games is then the most (default: {})",
                           most_games_until_sure),
               options.until_sure);
  command.option(
      "--margin", "ELO",
      fmt::format("For --until-sure: bots closer than this are level (default: {})", usual_margin),
      options.margin, [](const std::string& text) { return parse_count(text, 1, 400); });
}

}  // namespace arena::contests
