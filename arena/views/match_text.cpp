#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.hpp"
#include "views/evidence_text.hpp"
#include "views/findings.hpp"
#include "views/tally_columns.hpp"
#include "views/text.hpp"

namespace arena::views {
namespace {

Table::Cell share(std::int64_t part, std::int64_t whole) {
  const double percent =
      100 * static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
  return {fmt::format("{} {:>8}", grouped(part), fmt::format("({:.1f}%)", percent))};
}

std::string rounds_text(const runner::MatchResult& match, const Palette& palette) {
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

std::string conclusion_text(const runner::Conclusion& conclusion) {
  switch (conclusion.kind) {
    case runner::Conclusion::Kind::stronger:
      return printable(conclusion.stronger) + " is stronger.";
    case runner::Conclusion::Kind::level:
      return fmt::format("They are level: neither is better by {} Elo.", conclusion.margin);
    case runner::Conclusion::Kind::repeats:
      return "Not sure, and more of the same games would not tell.";
    case runner::Conclusion::Kind::undecided:
      break;
  }
  return "Not sure yet. Allow more --games, or a wider --margin.";
}

std::string mean_score_text(const runner::MatchSide& side) {
  const auto& [mean, low, high] = side.mean_score;
  const int decimals = decimals_for(std::max(std::abs(low), std::abs(high)));
  return fmt::format("{} scored {} a game (95% range: {} to {}).\n", printable(side.name),
                     score_text(mean, decimals), score_text(low, decimals),
                     score_text(high, decimals));
}

std::string strength_text(const runner::MatchResult& match, const Palette& palette) {
  const auto ranking = match.rules->table().ranking;
  std::string text;
  if (ranking != ARENA_RANK_BY_WINS)
    text = mean_score_text(match.sides[0]) + mean_score_text(match.sides[1]);
  // Where the aim is a high score of one's own, wins say nothing of strength.
  if (ranking != ARENA_RANK_BY_PAYOFF) {
    text += fmt::format("{} took {} of the wins, which is {} Elo; both at 95%.\n{}",
                        printable(match.sides[0].name), share_text(match.share),
                        elo_text(match.elo_lead, match.elo_lead_error),
                        first_seat_text(match.first_seat));
  }
  if (match.only_repeats) {
    text += repeats_text("The two", plugin::assignments_of(match.rules->settings()));
  }
  if (match.conclusion) text += palette.paint(conclusion_text(*match.conclusion), Ink::bold) + "\n";
  return text;
}

}  // namespace

std::string tallies_text(const runner::MatchResult& match, const Palette& palette) {
  Table games(with_tally_columns({{"Games", Align::left}}));
  for (const auto& side : match.sides) games.add(with_tally({{side.name}}, side.tally));
  auto text = games.text(palette);
  if (match.sides[0].rounds) text += rounds_text(match, palette);
  for (const auto& side : match.sides) {
    if (!side.first_forfeit) continue;
    text +=
        "\nFirst forfeit of " + finding_text(finding_of(side.name, *side.first_forfeit), palette);
  }
  return text;
}

std::string as_text(const runner::MatchResult& match, const Palette& palette) {
  const auto title = match.sides[0].name + " against " + match.sides[1].name;
  auto text = log_text(match, palette) + palette.paint(printable(title), Ink::bold) + "\n" +
              counted(match.games, "game") + " of " + printable(match.rules->text()) +
              (match.trusted ? ", trusted: no jail and no limits" : "") + "\n\n" +
              tallies_text(match, palette);
  text += "\n" + strength_text(match, palette) + "\nSeed    " + printable(match.seed) + "\n";
  if (!match.file.empty()) text += "Results " + printable(match.file.string()) + "\n";
  return text + "Digest  " + match.digest + "\n";
}

}  // namespace arena::views
