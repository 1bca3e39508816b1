#include "features/contest/dry_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/findings.hpp"
#include "views/standings.hpp"

namespace arena::contests {

Preview preview_contest(const runner::Plan& plan, const runner::Destination& destination,
                        const runner::Machine& machine, const runner::Progress& progress) {
  const auto enrolment =
      enrol(plan, destination, store::Results::Access::preview, machine, progress);
  if (!enrolment.undecided.empty()) throw jail::Undecided(enrolment.undecided);
  const auto& results = *enrolment.results;
  Preview preview{results.path(), results.setup(), enrolment.warnings};
  const auto& stages = preview.setup.stages;
  const auto list_missing = [&](const contest::Round& round) {
    auto& matches = preview.matches;
    for (const auto& slot : results.missing_games(round)) {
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
  return text + fmt::format(
                    "\nGames    {} to play, {} kept\nResults  {} (a dry run: nothing is written)\n",
                    grouped(preview.games_to_play), grouped(preview.games_kept),
                    printable(preview.file.string()));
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
          {"results", preview.file.string()}};
}

}  // namespace arena::contests
