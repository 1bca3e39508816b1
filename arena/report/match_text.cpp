#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "report/findings.hpp"
#include "report/tally_columns.hpp"
#include "report/text.hpp"

namespace arena::report {
namespace {

Table::Cell share(std::int64_t part, std::int64_t whole) {
  const double percent =
      100 * static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
  return {fmt::format("{} {:>8}", grouped(part), fmt::format("({:.1f}%)", percent))};
}

std::string rounds_text(const run::MatchResult& match, const Palette& palette) {
  Table rounds({{"Rounds", Align::left}, {"Won"}, {"Drawn"}, {"Lost"}});
  Table streaks({{"Longest streak", Align::left}, {"Won"}, {"Drawn"}, {"Lost"}});
  for (const auto& side : match.sides) {
    const auto& counts = *side.rounds;
    rounds.add({{side.name},
                share(counts.won.count, counts.total()),
                share(counts.drawn.count, counts.total()),
                share(counts.lost.count, counts.total())});
    streaks.add({{side.name},
                 {grouped(counts.won.longest_streak)},
                 {grouped(counts.drawn.longest_streak)},
                 {grouped(counts.lost.longest_streak)}});
  }
  const auto& [first, second] = match.sides;
  Table moves({{"Moves", Align::left}, {first.name}, {second.name}});
  const auto& names = match.rules->move_names();
  for (std::size_t move = 0; move < names.size(); ++move) {
    moves.add({{names[move]},
               share(first.rounds->moves[move], first.rounds->total()),
               share(second.rounds->moves[move], second.rounds->total())});
  }
  return "\n" + rounds.text(palette) + "\n" + streaks.text(palette) + "\n" + moves.text(palette);
}

}  // namespace

std::string as_text(const run::MatchResult& match, const Palette& palette) {
  Table games(with_tally_columns({{"Games", Align::left}}));
  for (const auto& side : match.sides) games.add(with_tally({{side.name}}, side.tally));
  const auto title = match.sides[0].name + " against " + match.sides[1].name;
  auto text = log_text(match, palette) + palette.paint(printable(title), Ink::bold) + "\n" +
              counted(match.games, "game") + " of " + printable(match.rules->text()) + "\n\n" +
              games.text(palette);
  if (match.sides[0].rounds) text += rounds_text(match, palette);
  for (const auto& side : match.sides) {
    if (!side.first_forfeit) continue;
    text +=
        "\nFirst forfeit of " + finding_text(finding_of(side.name, *side.first_forfeit), palette);
  }
  return text + "\nSeed    " + printable(match.seed) + "\nDigest  " + match.digest + "\n";
}

}  // namespace arena::report
