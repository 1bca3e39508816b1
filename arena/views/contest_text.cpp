#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/evidence_text.hpp"
#include "views/findings.hpp"
#include "views/standings_text.hpp"
#include "views/text.hpp"

namespace arena::views {
namespace {

using contest::Format;

std::string heading_of(const store::Setup& setup, const Palette& palette) {
  auto text = setup.name.empty() ? "" : palette.paint(printable(setup.name), Ink::bold) + "\n";
  const bool by_score = setup.game.ranking == contest::Ranking::by_score;
  text += fmt::format("{}, ranked by {}\n", printable(setup.game.text()),
                      by_score ? "score" : "wins (a draw is half)");
  std::vector<std::string> titles;
  while (titles.size() < setup.stages.size()) titles.push_back(stage_title(setup, titles.size()));
  text += joined(titles, "\nThen: ") + "\n";
  if (has_gauntlet(setup.stages)) {
    std::vector<std::string> house;
    for (const auto& entrant : setup.field) {
      if (entrant.house) house.push_back(short_name(entrant.name));
    }
    std::ranges::sort(house);  // pseudonyms are in the order of the real names
    text += "Against " + (house.empty() ? "no house bot" : listed(house)) + "\n";
  }
  return text + omissions_text(setup);
}

std::string stages_text(const store::Summary& summary, const Palette& palette) {
  const auto& stages = summary.setup.stages;
  std::string text;
  for (std::size_t index = 0; index < summary.stages.size(); ++index) {
    if (stages.size() > 1) {
      const auto title = fmt::format("Stage {}: {}", index + 1, stage_title(summary.setup, index));
      text += "\n" + palette.paint(title, Ink::bold);
    }
    if (stages[index].format == Format::knockout) {
      text += "\n" + bracket_text(summary.setup, summary.stages[index], palette);
    } else if (stages.size() > 1) {
      text += "\n" + stage_table_text(summary, index, palette);
    }
  }
  return stages.size() > 1 ? text + "\n" + palette.paint("All stages", Ink::bold) : text;
}

std::string caveats_of(const store::Summary& summary) {
  std::string text;
  if (!summary.nondeterministic.empty()) {
    text += "* Nondeterministic, so these results are not reproducible.\n";
  }
  if (summary.timeouts > 0) {
    text +=
        counted(summary.timeouts, "game") + " ended in a timeout, which depends on the machine.\n";
  }
  if (summary.games > 0) text += first_seat_text(summary.first_seat);
  if (summary.repeating_pairs > 0) {
    text += repeats_text(counted(summary.repeating_pairs, "pair"), summary.setup.game.settings);
  }
  return text;
}

std::string findings_text(const char* label, const std::vector<store::Finding>& findings,
                          const Palette& palette) {
  std::string text;
  for (const auto& finding : findings) text += label + finding_text(finding, palette);
  return text;
}

}  // namespace

std::string as_text(const runner::ContestResult& contest, const Palette& palette) {
  const auto& summary = contest.summary;
  auto text = heading_of(summary.setup, palette);
  if (summary.missing > 0) {
    text +=
        palette.paint("Not finished: at least " + counted(summary.missing, "game") + " to play.",
                      Ink::bad) +
        " The command that began it goes on with it.\n";
  }
  if (!summary.standings.empty()) {
    text += stages_text(summary, palette) + "\n" + standings_text(summary, palette) +
            caveats_of(summary);
  }
  if (!summary.leaders.empty() && summary.setup.stages[0].format != Format::knockout) {
    text += "\n" + cross_table_text(summary, palette);
  }
  text += findings_text("\nFirst forfeit of ", summary.first_forfeits, palette) +
          findings_text("\nAdmitted ", summary.nondeterministic, palette) +
          findings_text("\nRejected ", summary.setup.rejected, palette);
  const auto now = contest.games_played_now;
  return text + fmt::format("\nGames    {}{}\nResults  {}\nDigest   {}\n", grouped(summary.games),
                            now ? " (" + grouped(*now) + " played now)" : "",
                            printable(contest.file.string()), summary.digest);
}

std::string as_text(const runner::Preview& preview, const Palette& palette) {
  constexpr std::size_t most_shown = 200;
  const auto& field = preview.setup.field;
  auto text = heading_of(preview.setup, palette);
  Table table({{"Games"}, {"Would play", Align::left}, {"Against", Align::left}});
  const auto shown = std::span(preview.matches).first(std::min(most_shown, preview.matches.size()));
  for (const auto& [pair, games] : shown) {
    table.add(
        {{grouped(games)}, {short_name(field[pair[0]].name)}, {short_name(field[pair[1]].name)}});
  }
  if (!shown.empty()) text += "\n" + table.text(palette);
  if (shown.size() < preview.matches.size()) {
    text += "And " + counted(std::ssize(preview.matches) - std::ssize(shown), "more pair") +
            "; --json lists all.\n";
  }
  if (preview.more_may_follow) {
    text += "Any later rounds depend on these results, and the first on the seed.\n";
  }
  return text + findings_text("\nRejected ", preview.setup.rejected, palette) +
         fmt::format(
             "\nGames    {} to play, {} kept\nResults  {} (a dry run: nothing is written)\n",
             grouped(preview.games_to_play), grouped(preview.games_kept),
             printable(preview.file.string()));
}

}  // namespace arena::views
