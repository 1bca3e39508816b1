#include "features/contest/dry_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/contest/outlook_text.hpp"
#include "views/findings.hpp"
#include "views/standings.hpp"

namespace arena::contests {
namespace {

runner::Outlook try_some_games(const runner::Enrolment& enrolment, const runner::Plan& plan,
                               std::span<const contest::Slot> slots, std::int64_t games_after,
                               const runner::Machine& machine, const runner::Progress& progress) {
  const auto& setup = enrolment.results->setup();
  const auto impatient = without_waiting(machine);
  runner::PlayLoop loop({*enrolment.rules,
                         setup.make_seed(),
                         setup.limits,
                         {.moves = plan.record_moves},
                         enrolment.contestants},
                        nullptr, impatient, progress);
  if (!slots.empty()) loop.run([&] { play_sample(loop, slots); });
  return outlook_of(loop, setup, slots, games_after);
}

Duration whole_time(const Preview& preview) {
  return preview.time_of_checks + preview.outlook.time.value_or(Duration());
}

std::string time_text(const Preview& preview) {
  const auto& outlook = preview.outlook;
  const bool is_limit = preview.economy.is_wanted();
  return fmt::format("Time     {} {}, of which {} to check the bots\n{}",
                     is_limit ? "with all games, about" : "about",
                     time_on_cores(whole_time(preview), outlook.jobs),
                     rough_text(preview.time_of_checks),
                     is_limit ? "" : shortcuts_text(outlook, preview.setup));
}

}  // namespace

Preview preview_contest(const runner::Plan& plan, const runner::Destination& destination,
                        const runner::Machine& machine, const runner::Progress& progress) {
  const auto began = runner::Pace::Clock::now();
  const auto enrolment =
      enrol(plan, destination, store::Results::Access::preview, machine, progress);
  if (!enrolment.undecided.empty()) throw jail::Undecided(enrolment.undecided);
  const auto& results = *enrolment.results;
  Preview preview{results.path(), results.setup(), enrolment.warnings};
  preview.time_of_checks = runner::Pace::Clock::now() - began;
  preview.economy = plan.economy;
  const auto& stages = preview.setup.stages;
  std::vector<contest::Slot> slots;
  std::int64_t scheduled = 0;
  const auto list_missing = [&](const contest::Round& round) {
    auto& matches = preview.matches;
    for (const auto& match : round.matches) scheduled += match.games();
    slots = results.missing_games(round);
    for (const auto& slot : slots) {
      if (matches.empty() || matches.back().entrants != slot.entrants)
        matches.push_back({slot.entrants});
      ++matches.back().games;
      ++preview.games_to_play;
    }
    preview.more_may_follow =
        !matches.empty() && !plan.shard &&
        (round.stage + 1 < std::ssize(stages) || pairs_by_results(stages[round.stage].format));
  };
  store::for_each_game(
      results, false, [&](const auto& /*place*/, const auto& /*game*/) { ++preview.games_kept; },
      list_missing);
  const auto games_after = slots.empty() ? 0 : preview.setup.games_after(scheduled);
  preview.outlook = try_some_games(enrolment, plan, slots, games_after, machine, progress);
  return preview;
}

std::string dry_run_text(const Preview& preview, const views::Palette& palette) {
  constexpr std::size_t max_shown = 200;
  const auto& field = preview.setup.field;
  auto text = views::contest_header(preview.setup, palette);
  views::Table table(
      {{"Games"}, {"Would play", views::Align::left}, {"Against", views::Align::left}});
  const auto shown = std::span(preview.matches).first(std::min(max_shown, preview.matches.size()));
  for (const auto& [entrants, games] : shown) {
    std::vector<std::string> names;
    for (const auto entrant : entrants) names.push_back(views::short_name(field[entrant].name));
    table.add({{grouped(games)}, {names[0]}, {joined({names.begin() + 1, names.end()}, ", ")}});
  }
  if (!shown.empty()) text += "\n" + table.text(palette);
  if (const auto rest = std::ssize(preview.matches) - std::ssize(shown); rest > 0) {
    text += fmt::format("And {}; --json lists all.\n",
                        counted(rest, preview.setup.game.seats == 2 ? "more pair" : "more table"));
  }
  if (preview.more_may_follow) {
    text += "Any later rounds depend on these results, and the first on the seed.\n";
  }
  text += views::findings_text("Rejected", preview.setup.rejected, palette);
  text += repeats_notice(preview.outlook, preview.setup);
  return text +
         fmt::format(
             "\nGames    {}{} to play, {} kept\n{}Results  {} (a dry run: nothing is written)\n",
             preview.economy.is_wanted() ? "at most " : "", grouped(preview.games_to_play),
             grouped(preview.games_kept), time_text(preview), printable(preview.file.string()));
}

views::Json dry_run_json(const Preview& preview) {
  const auto& field = preview.setup.field;
  auto matches = views::Json::array();
  for (const auto& [entrants, games] : preview.matches) {
    const auto names =
        views::json_array(entrants, [&](auto entrant) { return field[entrant].name; });
    matches.push_back({{"bots", names}, {"games", games}});
  }
  return {{"matches", std::move(matches)},
          {"rejected", views::json_array(preview.setup.rejected, views::finding_json)},
          {"games_kept", preview.games_kept},
          {"games_to_play", preview.games_to_play},
          {"copies", preview.outlook.copies},
          {"seconds", views::seconds_in(whole_time(preview))},
          {"seconds_of_checks", views::seconds_in(preview.time_of_checks)},
          {"results", preview.file.string()}};
}

}  // namespace arena::contests
