#include "features/contest/match_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/contest/match_log.hpp"
#include "views/evidence.hpp"

namespace arena::contests {
namespace {

std::string conclusion_text(const runner::Conclusion& conclusion) {
  switch (conclusion.kind) {
    case runner::Conclusion::Kind::stronger:
      return fmt::format("{} is stronger.", printable(conclusion.stronger));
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
  const int decimals = views::decimals_for(std::max(std::abs(low), std::abs(high)));
  return fmt::format("{} scored {} a game (95% range: {} to {}).\n", printable(side.name),
                     views::score_text(mean, decimals), views::score_text(low, decimals),
                     views::score_text(high, decimals));
}

std::string strength_text(const runner::MatchResult& match, const views::Palette& palette) {
  const auto ranking = match.rules->table().ranking;
  std::string text;
  if (ranking != ARENA_RANK_BY_WINS) {
    for (const auto& side : match.sides) text += mean_score_text(side);
  }
  // In a game where each bot only wants a high score of its own, wins do not show strength.
  if (ranking != ARENA_RANK_BY_PAYOFF) {
    text +=
        fmt::format("{} took {} of the wins, which is {:+} ±{} Elo; both at 95%.\n{}",
                    printable(match.sides[0].name), views::share_text(match.share),
                    std::llround(match.elo_lead), std::llround(contest::z95 * match.elo_lead_error),
                    views::first_seat_text(match.first_seat));
  }
  if (match.only_repeats) {
    text += views::repeats_text("The two", plugin::assignments_of(match.rules->settings()));
  }
  if (match.conclusion) {
    text += palette.paint(conclusion_text(*match.conclusion), views::Ink::bold) + "\n";
  }
  return text;
}

}  // namespace

std::string match_text(const runner::MatchResult& match, const views::Palette& palette) {
  const auto title = fmt::format("{} against {}", match.sides[0].name, match.sides[1].name);
  auto text = log_text(match, palette);
  text += fmt::format("{}\n{} of {}{}\n\n", palette.paint(printable(title), views::Ink::bold),
                      counted(match.games, "game"), printable(match.rules->text()),
                      match.trusted ? ", trusted: no jail and no limits" : "");
  text += fmt::format("{}\n{}\nSeed    {}\n", views::tallies_text(match, palette),
                      strength_text(match, palette), printable(match.seed));
  if (!match.file.empty()) text += fmt::format("Results {}\n", printable(match.file.string()));
  return text + fmt::format("Digest  {}\n", match.digest);
}

views::Json full_match_json(const runner::MatchResult& match) {
  auto json = views::match_json(match);
  if (const auto& conclusion = match.conclusion) {
    constexpr std::array names = {"undecided", "stronger", "level", "repeats"};
    json["conclusion"] = names.at(static_cast<std::size_t>(conclusion->kind));
    if (!conclusion->stronger.empty()) json["stronger"] = conclusion->stronger;
  }
  if (match.trusted) json["trusted"] = true;
  if (!match.file.empty()) json["results"] = match.file.string();
  if (!match.log.empty()) json["log"] = log_json(match);
  return json;
}

}  // namespace arena::contests
