#include "cli/commands.hpp"
#include "cli/flags.hpp"

namespace arena::cli {

ExitStatus match_command(const CommandLine& line, Console& console) {
  require_operands(line, 2, 2, "two bots: arena match BOT BOT --game GAME");
  const auto venue = venue_of(line);
  const auto plan = plan_of_named_bots(line, venue.catalogue);
  if (plan.trusted) {
    console.complain("warning",
                     "--trusted runs both bots inside the arena, with no jail and no limits on "
                     "time or memory.\nThey can do all that you can.");
  }
  const auto outcome =
      run::play_match(plan, line.value("--out").value_or(""), venue, console.progress());
  std::visit([&](const auto& result) { console.print(result, line.json); }, outcome);
  if (const auto* match = std::get_if<run::MatchResult>(&outcome)) {
    console.warn(match->warnings);
    return ExitStatus::done;
  }
  console.complain("error", "the match was not played, because a bot does not load.");
  return ExitStatus::failed;
}

}  // namespace arena::cli
