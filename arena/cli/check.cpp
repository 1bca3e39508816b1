#include "run/check.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {

ExitStatus check_command(const CommandLine& line, Console& console) {
  if (line.operands.empty()) throw InputError("name a bot: arena check BOT --game GAME");
  const auto venue = venue_of(line);
  const auto checked =
      run::check_bots(plan_of_named_bots(line, venue.catalogue), venue, console.progress());
  console.print(checked, line.json);
  const bool failed =
      std::ranges::any_of(checked.bots, [](const auto& bot) { return bot.fault.has_value(); });
  return failed ? ExitStatus::bot_failed : ExitStatus::done;
}

}  // namespace arena::cli
