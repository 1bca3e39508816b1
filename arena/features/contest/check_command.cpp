#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/outputs.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "common/cli/options.hpp"
#include "engine/admission/entry.hpp"
#include "engine/admission/game_trial.hpp"
#include "engine/admission/library.hpp"
#include "engine/admission/test_games.hpp"
#include "engine/plugin/elf_file.hpp"
#include "engine/runner/check.hpp"
#include "engine/runner/record.hpp"
#include "features/contest/feature.hpp"
#include "views/findings.hpp"

namespace arena::contests {
namespace {

using admission::Kind;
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

InputError missing_game_error(const admission::Catalogue& catalogue, const std::string& more = "") {
  return InputError(runner::missing_game_message(catalogue) + more);
}

admission::Located locate_game(const admission::PluginName& mention,
                               const admission::Catalogue& catalogue) {
  const auto name = mention.text.substr(0, mention.text.find(':'));
  if (std::ranges::count(catalogue.names(Kind::bot), name) > 0) throw missing_game_error(catalogue);
  auto found = catalogue.locate(Kind::game, mention);
  catalogue.refuse_ambiguous_name(Kind::game, mention);
  // A bot's folder may well be named after its game.
  if (found.shipped && name != "arena" && admission::could_hold(name, compile::Wanted::bot)) {
    throw InputError(fmt::format(
        "\"{0}\" could be your own bot, or the game that ships with the arena. For your bot, write "
        "./{0} and add --game. For the game, write arena:{0}.",
        name));
  }
  return found;
}

// Reads the library's symbols, without running it. A library that is both a bot and a game counts
// as a bot, so that a bot cannot get itself run outside the jail.
void require_game(const plugin::Snapshot& library, const std::string& name,
                  const admission::Catalogue& catalogue) {
  const auto bytes = library.bytes();
  if (library.imports().language == plugin::Language::python ||
      plugin::exports(bytes, "arena_bot_entry"))
    throw missing_game_error(catalogue);
  if (plugin::exports(bytes, "arena_game_entry")) return;
  throw missing_game_error(catalogue, fmt::format("\nIf {} is meant to be a game, end its source "
                                                  "with ARENA_GAME(...) or ARENA_GAME_CLASS(...).",
                                                  in_quotes(name)));
}

// Runs the test suite that every game must pass.
admission::GameReport check_game(const admission::Located& game, const std::string& name,
                                 const runner::Plan& plan, const runner::Machine& machine) try {
  admission::GameTerms terms{game.assignments, plan.limits,
                             plan.seed.value_or(admission::default_trial_seed)};
  std::ranges::copy(plan.game_settings, std::back_inserter(terms.assignments));
  // The plan's compiler flags are only for bots, here as in a contest.
  const auto library =
      admission::library_at(game.path, compile::Wanted::either, machine.compiler());
  require_game(library.snapshot, name, machine.catalogue);
  admission::GameReport report;
  jail::run_until_decided("the check of " + in_quotes(name), machine.parallelism.retry_policy, [&] {
    report = admission::put_game_on_trial(machine.jail, library.snapshot, terms);
  });
  return report;
} catch (const plugin::Refusal& refusal) {
  admission::GameReport report;
  report.fault = {refusal.verdict(), refusal.what()};
  return report;
}

std::vector<std::string> warnings_of(const admission::GameReport& report) {
  if (report.fault) return {};
  if (report.is_cut_short) {
    return {"It is slow, so the suite stopped early. Raise --game-time to let it finish."};
  }
  if (report.endings == report.games) return {};
  return {
      fmt::format("{} of them were too long to finish. Check it again with --set for a shorter "
                  "game, and make sure that every game ends.",
                  grouped(report.games - report.endings))};
}

sim::Fault outcome_of(const admission::GameReport& report) {
  if (report.fault) return *report.fault;
  auto detail =
      fmt::format("It kept every promise in {} of {}, with {}.", counted(report.games, "test game"),
                  report.rules, counted(report.positions, "position"));
  for (const auto& warning : warnings_of(report)) detail += "\nWarning: " + warning;
  return {sim::Verdict::ok, detail};
}

ExitStatus check_games(const CheckOptions& options, const runner::Machine& machine,
                       cli::Context& context) {
  const auto plan = cli::plan_without_game(options.plan);
  auto status = ExitStatus::done;
  auto games = views::Json::array();
  std::string text;
  for (const auto& typed : options.plugins) {
    const auto game = locate_game({typed, ""}, machine.catalogue);
    const auto name = admission::name_of(game.path) + normalised(game.parameters);
    const auto report = check_game(game, name, plan, machine);
    if (report.fault) status = ExitStatus::failed;
    const auto finding = store::finding_of(name, outcome_of(report));
    text += views::finding_text(finding, context.console.palette());
    auto& json = games.emplace_back(views::finding_json(finding));
    json["promise"] = report.promise.empty() ? views::Json() : views::Json(report.promise);
    json["warnings"] = warnings_of(report);
  }
  context.print({{"games", games}}, text);
  return status;
}

void save_failed_game(const admission::Candidate& bot, const runner::Plan& plan,
                      const admission::Catalogue& catalogue, const std::string& file,
                      cli::Console& console) {
  if (!bot.failed_game)
    return console.print_diagnostic("warning", "it failed no test game, so no record is saved.");
  const auto rules = catalogue.load_rules(plan.game.value(), plan.game_settings);
  const bool shipped = catalogue.locate(admission::Kind::game, *plan.game).shipped;
  const auto record =
      runner::record_of(bot, store::facts_of(*rules, shipped),
                        {*rules, plan.limits, plan.seed.value_or(admission::default_trial_seed)});
  OutputWriter("check").write({file, "--save-record"}, store::text_of(record));
  auto command =
      fmt::format("arena debug {} {}", shell_word(plan.bots.front().text), shell_word(file));
  if (!shipped) command += " --game " + shell_word(plan.game.value().text);
  console.print_note("Retrace that game: " + command);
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
  if (!options.plan.game) return check_games(options, machine, context);
  const auto plan = cli::plan_of_named_bots(options.plugins, options.plan, machine.catalogue);
  const auto checked = runner::check_bots(plan, machine, context.console.progress());
  context.print(checked, views::check_json, views::check_text);
  if (!checked.undecided.empty()) throw jail::Undecided(checked.undecided);
  if (std::ranges::any_of(checked.bots, &admission::Candidate::lacks_compiler)) {
    throw MachineError("a compiler or Python is missing, so not every bot was checked.");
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
      "check", "Check that bots load, play legally, repeat their games and keep to their time",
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
