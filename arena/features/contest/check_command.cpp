#include "base/error.hpp"
#include "base/outputs.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "engine/runner/check.hpp"
#include "engine/runner/record.hpp"
#include "features/contest/check_games.hpp"
#include "features/contest/feature.hpp"
#include "views/findings.hpp"
#include "views/json.hpp"

namespace arena::contests {
namespace {

using cli::ExitStatus;

constexpr const char* check_examples = R"(Examples:
  arena check my_bot.cpp --game rps
  arena check entries/* --game connect4 --move-time 50ms
  arena check my_game.so                     checks a game instead)";

struct CheckOptions {
  std::vector<std::string> plugins;
  cli::PlanOptions plan;
  std::optional<std::string> record_file;
};

std::vector<std::string> warnings_of(const admission::GameReport& report) {
  if (report.fault) return {};
  if (report.is_cut_short) {
    return {"It is slow, so the suite stopped early. Raise --game-time to let it finish."};
  }
  if (report.endings == report.games) return {};
  return {grouped(report.games - report.endings) +
          " of them were too long to finish. Check it again with --set for a shorter game, and "
          "make sure that every game ends."};
}

store::Finding finding_of(const CheckedGame& game) {
  const auto& report = game.report;
  if (report.fault) return store::finding_of(game.name, *report.fault);
  auto detail = "It kept every promise in " + counted(report.games, "test game") + " of " +
                report.rules + ", with " + counted(report.positions, "position") + ".";
  for (const auto& warning : warnings_of(report)) detail += "\nWarning: " + warning;
  return store::finding_of(game.name, {sim::Verdict::ok, detail});
}

std::string as_text(const GamesResult& checked, const views::Palette& palette) {
  std::string text;
  for (const auto& game : checked.games) text += views::finding_text(finding_of(game), palette);
  return text;
}

views::Json as_json(const GamesResult& checked) {
  views::Json games = views::Json::array();
  for (const auto& game : checked.games) {
    games.push_back(views::finding_json(finding_of(game)));
    const auto& promise = game.report.promise;
    games.back().update({{"promise", promise.empty() ? views::Json() : views::Json(promise)},
                         {"warnings", warnings_of(game.report)}});
  }
  return {{"games", games}};
}

ExitStatus check_named_games(const CheckOptions& options, const runner::Machine& machine,
                             cli::Context& context) {
  const auto checked = check_games(options.plugins, cli::plan_without_game(options.plan), machine);
  context.print(checked, as_json, as_text);
  const bool failed = std::ranges::any_of(
      checked.games, [](const auto& game) { return game.report.fault.has_value(); });
  return failed ? ExitStatus::failed : ExitStatus::done;
}

void save_failed_game(const admission::Candidate& bot, const runner::Plan& plan,
                      const admission::Catalogue& catalogue, const std::string& file,
                      cli::Console& console) {
  if (!bot.failed_game)
    return console.complain("warning", "it failed no test game, so no record is saved.");
  const auto rules = catalogue.load_rules(plan.game.value(), plan.game_settings);
  const bool shipped = catalogue.locate(admission::Kind::game, *plan.game).shipped;
  const auto record =
      runner::record_of(bot, store::facts_of(*rules, shipped),
                        {*rules, plan.limits, plan.seed.value_or(admission::usual_trial_seed)});
  OutputWriter("check").write({file, "--save-record"}, store::text_of(record));
  auto command = "arena debug " + shell_word(plan.bots.front().text) + " " + shell_word(file);
  if (!shipped) command += " --game " + shell_word(plan.game.value().text);
  console.remark("Retrace that game: " + command);
}

ExitStatus run_check(const CheckOptions& options, cli::Context& context) {
  cli::require_operands(options.plugins, 1, SIZE_MAX,
                        "a bot: arena check BOT --game GAME, or a game: arena check GAME");
  if (options.record_file)
    cli::require_operands(options.plugins, 1, 1, "only one bot with --save-record.");
  if (options.record_file && !options.plan.game) {
    throw InputError("--save-record", "it is for the check of a bot. Add --game.");
  }
  const auto machine = cli::machine_of(context.allow_no_landlock);
  if (!options.plan.game) return check_named_games(options, machine, context);
  const auto plan = cli::plan_of_named_bots(options.plugins, options.plan, machine.catalogue);
  const auto checked = runner::check_bots(plan, machine, context.console.progress());
  context.print(checked, views::check_json, views::check_text);
  if (!checked.undecided.empty()) throw jail::Undecided(checked.undecided);
  if (std::ranges::any_of(checked.bots, &admission::Candidate::lacks_compiler)) {
    throw MachineError("a compiler is missing, so not every bot was checked.");
  }
  if (options.record_file) {
    save_failed_game(checked.bots.front(), plan, machine.catalogue, *options.record_file,
                     context.console);
  }
  const bool failed =
      std::ranges::any_of(checked.bots, [](const auto& bot) { return bot.fault.has_value(); });
  return failed ? ExitStatus::failed : ExitStatus::done;
}

}  // namespace

void add_check_command(cli::CommandLine& line) {
  auto& command = line.add(
      "check", "Check that bots load, play legally, are deterministic and keep to their time",
      check_examples);
  auto& options = command.runs(run_check);
  command.operands("BOT", "Each a source file, a library, a folder, or a house bot",
                   options.plugins);
  cli::add_game_options(command, options.plan, "Seed for the test games");
  cli::add_determinism_option(command, options.plan);
  command.option("--save-record", "FILE", "If the bot fails a test game, keep it for `arena debug`",
                 options.record_file);
}

}  // namespace arena::contests
