#include "common/cli/commands.hpp"
#include "common/cli/flags.hpp"

namespace arena::contests {

cli::ExitStatus cli::match_command(const cli::CommandLine& line, cli::Console& console) {
  cli::require_operands(line, 2, 2, "two bots: arena match BOT BOT --game GAME");
  const auto machine = cli::venue_of(line);
  const auto plan = cli::plan_of_named_bots(line, machine.catalogue);
  if (plan.trusted) {
    console.complain("warning",
                     "--trusted runs both bots inside the arena, with no jail and no limits on "
                     "time or memory.\nThey can do all that you can.");
  }
  const auto outcome =
      runner::play_match(plan, line.value("--out").value_or(""), machine, console.progress());
  std::visit([&](const auto& result) { console.print(result, line.json); }, outcome);
  if (const auto* match = std::get_if<runner::MatchResult>(&outcome)) {
    console.warn(match->warnings);
    return cli::ExitStatus::done;
  }
  console.complain("error", "the match was not played, because a bot does not load.");
  return cli::ExitStatus::failed;
}

}  // namespace arena::contests
