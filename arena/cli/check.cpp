#include "run/check.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "run/record.hpp"

namespace arena::cli {
namespace {

ExitStatus check_games(const CommandLine& line, const run::Venue& venue, Console& console) {
  const auto checked = run::check_games(line.operands, plan_of_named_games(line), venue);
  console.print(checked, line.json);
  const bool failed = std::ranges::any_of(
      checked.games, [](const auto& game) { return game.report.fault.has_value(); });
  return failed ? ExitStatus::failed : ExitStatus::done;
}

void save_failed_game(const admission::Candidate& bot, const run::Plan& plan,
                      const admission::Catalogue& catalogue, const std::string& file,
                      Console& console) {
  const auto record = run::record_of(bot, plan, catalogue);
  if (!record) return console.complain("warning", "it failed no test game, so no record is saved.");
  run::save_record(*record, file);
  auto command = "arena debug " + shell_word(plan.bots.front().text) + " " + shell_word(file);
  if (!record->shipped) command += " --game " + shell_word(plan.game.value().text);
  console.remark("Retrace that game: " + command);
}

}  // namespace

ExitStatus check_command(const CommandLine& line, Console& console) {
  require_operands(line, 1, SIZE_MAX,
                   "a bot: arena check BOT --game GAME, or a game: arena check GAME");
  const auto record_file = line.value("--save-record");
  if (record_file) require_operands(line, 1, 1, "only one bot with --save-record.");
  if (record_file && !line.value("--game")) {
    throw InputError("--save-record", "it is for the check of a bot. Add --game.");
  }
  const auto venue = venue_of(line);
  if (!line.value("--game")) return check_games(line, venue, console);
  const auto plan = plan_of_named_bots(line, venue.catalogue);
  const auto checked = run::check_bots(plan, venue, console.progress());
  console.print(checked, line.json);
  if (!checked.undecided.empty()) throw sandbox::Undecided(checked.undecided);
  if (std::ranges::any_of(checked.bots, &admission::Candidate::lacks_compiler)) {
    throw MachineError("a compiler is missing, so not every bot was checked.");
  }
  if (record_file)
    save_failed_game(checked.bots.front(), plan, venue.catalogue, *record_file, console);
  const bool failed =
      std::ranges::any_of(checked.bots, [](const auto& bot) { return bot.fault.has_value(); });
  return failed ? ExitStatus::failed : ExitStatus::done;
}

}  // namespace arena::cli
