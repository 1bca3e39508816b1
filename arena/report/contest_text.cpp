#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "report/findings.hpp"
#include "report/tally_columns.hpp"
#include "report/text.hpp"

namespace arena::report {
namespace {

// One very long name should not push every row off the screen.
std::string short_name(const std::string& name) { return cut_to_width(printable(name), 48); }

std::string standings_text(const store::Summary& summary, const Palette& palette) {
  Table table(with_tally_columns({{"Rank"}, {"Name", Align::left}}));
  for (const auto& [rank, name, tally] : summary.standings) {
    const bool marked =
        std::ranges::count(summary.nondeterministic, name, &store::Finding::name) > 0;
    table.add(
        with_tally({{std::to_string(rank)},
                    {short_name(name) + (marked ? " *" : ""), rank == 1 ? Ink::bold : Ink::plain}},
                   tally));
  }
  auto text = table.text(palette);
  if (!summary.nondeterministic.empty()) {
    text += "* Nondeterministic, so these results are not reproducible.\n";
  }
  if (summary.timeouts > 0) {
    text +=
        counted(summary.timeouts, "game") + " ended in a timeout, which depends on the machine.\n";
  }
  return text;
}

Table::Cell cross_cell(const contest::Tally& tally, contest::Ranking ranking) {
  const auto ink = tally.wins == tally.losses  ? Ink::plain
                   : tally.wins > tally.losses ? Ink::good
                                               : Ink::bad;
  if (ranking == contest::Ranking::by_score) return {grouped(tally.score), ink};
  return {fmt::format("{}-{}-{}", tally.wins, tally.draws, tally.losses), ink};
}

std::string cross_table_text(const store::Summary& summary, contest::Ranking ranking,
                             const Palette& palette) {
  const auto shown = std::span(summary.standings)
                         .first(std::min(summary.standings.size(), store::most_in_cross_table));
  const auto letter = [&](const contest::Standing& entrant) {
    return std::string(1, static_cast<char>('A' + (&entrant - shown.data())));
  };
  std::vector<Table::Column> columns = {{""}, {"", Align::left}};
  for (const auto& entrant : shown) columns.push_back({letter(entrant)});
  Table table(columns);
  for (const auto& entrant : shown) {
    std::vector<Table::Cell> row = {{letter(entrant), Ink::dim}, {short_name(entrant.name)}};
    for (const auto& opponent : shown) {
      const auto met = summary.leaders.find({entrant.name, opponent.name});
      row.push_back(met == summary.leaders.end() ? Table::Cell{".", Ink::dim}
                                                 : cross_cell(met->second, ranking));
    }
    table.add(row);
  }
  return fmt::format(
      "Cross table{}: the row's {} against the column\n{}",
      shown.size() < summary.standings.size() ? fmt::format(" of the best {}", shown.size()) : "",
      ranking == contest::Ranking::by_score ? "score" : "wins-draws-losses", table.text(palette));
}

}  // namespace

std::string as_text(const run::ContestResult& contest, const Palette& palette) {
  const auto& summary = contest.summary;
  const auto ranking = contest::ranking_of(contest.rules->table());
  auto text = contest.name.empty() ? "" : palette.paint(printable(contest.name), Ink::bold) + "\n";
  text += fmt::format("Round robin of {}, {} a pair, ranked by {}\n",
                      printable(contest.rules->text()), counted(contest.games_a_pair, "game"),
                      ranking == contest::Ranking::by_score ? "score" : "wins (a draw is half)");
  if (!summary.standings.empty()) text += "\n" + standings_text(summary, palette);
  if (summary.games > 0) text += "\n" + cross_table_text(summary, ranking, palette);
  for (const auto& forfeit : summary.first_forfeits) {
    text += "\nFirst forfeit of " + finding_text(forfeit, palette);
  }
  for (const auto& admitted : summary.nondeterministic) {
    text += "\nAdmitted " + finding_text(admitted, palette);
  }
  for (const auto& rejected : summary.rejected)
    text += "\nRejected " + finding_text(rejected, palette);
  return text + fmt::format("\nGames    {} ({} played now)\nResults  {}\nDigest   {}\n",
                            grouped(summary.games), grouped(contest.games_played_now),
                            printable(contest.file.string()), summary.digest);
}

}  // namespace arena::report
