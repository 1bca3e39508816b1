#include "engine/runner/check.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/words.hpp"
#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"
#include "engine/runner/record.hpp"

namespace arena::contests {
namespace {

cli::ExitStatus check_games(const cli::CommandLine& line, const runner::Machine& machine, cli::Console& console) {
  const auto checked = check_games(line.operands, cli::plan_of_named_games(line), machine);
  console.print(checked, line.json);
  const bool failed = std::ranges::any_of(
      checked.games, [](const auto& game) { return game.report.fault.has_value(); });
  return failed ? cli::ExitStatus::failed : cli::ExitStatus::done;
}

void save_failed_game(const admission::Candidate& bot, const runner::Plan& plan,
                      const admission::Catalogue& catalogue, const std::string& file,
                      cli::Console& console) {
  const auto record = runner::record_of(bot, plan, catalogue);
  if (!record) return console.complain("warning", "it failed no test game, so no record is saved.");
  runner::save_record(*record, file);
  auto command = "arena debug " + shell_word(plan.bots.front().text) + " " + shell_word(file);
  if (!record->shipped) command += " --game " + shell_word(plan.game.value().text);
  console.remark("Retrace that game: " + command);
}

}  // namespace

cli::ExitStatus cli::check_command(const cli::CommandLine& line, cli::Console& console) {
  cli::require_operands(line, 1, SIZE_MAX,
                   "a bot: arena check BOT --game GAME, or a game: arena check GAME");
  const auto record_file = line.value("--save-record");
  if (record_file) cli::require_operands(line, 1, 1, "only one bot with --save-record.");
  if (record_file && !line.value("--game")) {
    throw InputError("--save-record", "it is for the check of a bot. Add --game.");
  }
  const auto machine = cli::venue_of(line);
  if (!line.value("--game")) return check_games(line, machine, console);
  const auto plan = cli::plan_of_named_bots(line, machine.catalogue);
  const auto checked = runner::check_bots(plan, machine, console.progress());
  console.print(checked, line.json);
  if (!checked.undecided.empty()) throw jail::Undecided(checked.undecided);
  if (std::ranges::any_of(checked.bots, &admission::Candidate::lacks_compiler)) {
    throw MachineError("a compiler is missing, so not every bot was checked.");
  }
  if (record_file)
    save_failed_game(checked.bots.front(), plan, machine.catalogue, *record_file, console);
  const bool failed =
      std::ranges::any_of(checked.bots, [](const auto& bot) { return bot.fault.has_value(); });
  return failed ? cli::ExitStatus::failed : cli::ExitStatus::done;
}

}  // namespace arena::contests
