#include "run/check.hpp"

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {
namespace {

ExitStatus check_games(const CommandLine& line, const run::Venue& venue, Console& console) {
  const auto checked = run::check_games(line.operands, plan_of_named_games(line), venue);
  console.print(checked, line.json);
  const bool failed = std::ranges::any_of(
      checked.games, [](const auto& game) { return game.report.fault.has_value(); });
  return failed ? ExitStatus::failed : ExitStatus::done;
}

}  // namespace

ExitStatus check_command(const CommandLine& line, Console& console) {
  require_operands(line, 1, SIZE_MAX,
                   "a bot: arena check BOT --game GAME, or a game: arena check GAME");
  const auto venue = venue_of(line);
  if (!line.value("--game")) return check_games(line, venue, console);
  const auto checked =
      run::check_bots(plan_of_named_bots(line, venue.catalogue), venue, console.progress());
  console.print(checked, line.json);
  const bool failed =
      std::ranges::any_of(checked.bots, [](const auto& bot) { return bot.fault.has_value(); });
  return failed ? ExitStatus::failed : ExitStatus::done;
}

}  // namespace arena::cli
