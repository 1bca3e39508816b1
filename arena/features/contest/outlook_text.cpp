#include "features/contest/outlook_text.hpp"

#include <fmt/core.h>

#include "base/words.hpp"

namespace arena::contests {

std::string repeats_notice(const runner::Outlook& outlook, const store::Setup& setup) {
  if (outlook.bots_that_repeat < setup.game.seats || outlook.games == 0) return "";
  auto text = fmt::format(
      "{} used no chance and no clock in their checks, so they repeat their games against each "
      "other.\n",
      counted(outlook.bots_that_repeat, "bot"));
  if (outlook.copies == 0) return text;
  return text + fmt::format("Each such game is played once. That saves {} of the {}.\n",
                            grouped(outlook.copies), counted(outlook.games, "game"));
}

std::string shortcuts_text(const runner::Outlook& outlook, const store::Setup& setup) {
  using namespace std::chrono_literals;
  if (outlook.time.value_or(Duration()) < 1min) return "";
  const auto time = *outlook.time;
  const auto about = [&](double share) {
    return "about " + rough_text(std::chrono::duration_cast<Duration>(time * share));
  };
  std::string text = "To shorten it:\n";
  const auto add = [&](const std::string& flag, const std::string& effect) {
    text += fmt::format("  {:<19}{}\n", flag, effect);
  };
  const bool can_choose = contest::allows_choice(setup.stages) && !setup.shard;
  const bool is_round_robin = setup.stages[0].format == contest::Format::round_robin;
  if (can_choose && is_round_robin)
    add("--until-sure", "plays only the games that could still change a rank or a mark");
  if (can_choose) {
    const auto minutes = std::max<std::int64_t>(time / 4min, 1);
    add("--within " +
            (minutes >= 60
                 ? "1h"
                 : fmt::format("{}min", time < 2min ? 0.5 : static_cast<double>(minutes))),
        "plays the games that tell most in that time");
  }
  if (can_choose && is_round_robin && outlook.house_share > 0 && outlook.house_share < 0.5)
    add("--format gauntlet", about(outlook.house_share) + ", against the house bots alone");
  const auto games = setup.games_per_match(0);
  const auto fewer = std::max<std::int64_t>(games / 4 / setup.game.seats, 1) * setup.game.seats;
  if (fewer < games && outlook.copies < outlook.games / 2) {
    add(fmt::format("--games {}", fewer),
        about(static_cast<double>(fewer) / static_cast<double>(games)) + ", with wider ranges");
  }
  if (outlook.timed_share > 0.4 && setup.limits.move_time >= 20ms) {
    add("--move-time " + duration_text(setup.limits.move_time / 4),
        about(1 - 0.75 * outlook.timed_share) + ", if the timed bots ask how much time they have");
  }
  if (!pairs_by_results(setup.stages[0].format) && !setup.shard)
    add("--shard 1/4", about(0.25) + " on each of four such machines");
  return text;
}

void print_notes(const std::string& lines, cli::Console& console) {
  for (const auto& line : split(lines, '\n')) {
    if (!line.empty()) console.print_note(line);
  }
}

std::string time_on_cores(Duration time, int jobs) {
  return fmt::format("{} on {}", rough_text(time), counted(jobs, "core"));
}

}  // namespace arena::contests
