#include "views/match.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/evidence.hpp"
#include "views/findings.hpp"
#include "views/tally.hpp"

namespace arena::views {
namespace {

Table::Cell count_with_percent(std::int64_t part, std::int64_t whole) {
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
                count_with_percent(counts.won.count, counts.total()),
                count_with_percent(counts.drawn.count, counts.total()),
                count_with_percent(counts.lost.count, counts.total())});
    streaks.add({{side.name},
                 {grouped(counts.won.longest_streak)},
                 {grouped(counts.drawn.longest_streak)},
                 {grouped(counts.lost.longest_streak)}});
  }
  const auto& first = match.sides[0];
  const auto& second = match.sides[1];
  Table moves({{"Moves", Align::left}, {first.name}, {second.name}});
  const auto& names = match.rules->move_names();
  for (std::size_t move = 0; move < names.size(); ++move) {
    moves.add({{names[move]},
               count_with_percent(first.rounds->moves[move], first.rounds->total()),
               count_with_percent(second.rounds->moves[move], second.rounds->total())});
  }
  return fmt::format("\n{}\n{}\n{}", rounds.text(palette), streaks.text(palette),
                     moves.text(palette));
}

Json rounds_json(const sim::RoundStatistics& rounds, const std::vector<std::string>& move_names) {
  const auto by_kind = [&](std::int64_t sim::RoundStatistics::Kind::*field) {
    return Json{
        {"won", rounds.won.*field}, {"drawn", rounds.drawn.*field}, {"lost", rounds.lost.*field}};
  };
  Json moves = Json::array();
  for (std::size_t move = 0; move < move_names.size(); ++move) {
    moves.push_back({{"name", move_names[move]}, {"count", rounds.moves[move]}});
  }
  return {{"rounds", by_kind(&sim::RoundStatistics::Kind::count)},
          {"longest_streaks", by_kind(&sim::RoundStatistics::Kind::longest_streak)},
          {"moves", moves}};
}

}  // namespace

std::string tallies_text(const runner::MatchResult& match, const Palette& palette) {
  const int seats = match.rules->seats();
  Table games(with_tally_columns({{"Games", Align::left}}, seats));
  for (const auto& side : match.sides) games.add(with_tally({{side.name}}, side.tally, seats));
  auto text = games.text(palette);
  if (match.sides[0].rounds) text += rounds_text(match, palette);
  for (const auto& side : match.sides) {
    if (!side.may_be_timed) continue;
    text += fmt::format("{} reads its clock, so another run may play other games.\n",
                        printable(side.name));
  }
  for (const auto& side : match.sides) {
    if (!side.first_forfeit) continue;
    text +=
        findings_text("First forfeit of", {finding_of(side.name, *side.first_forfeit)}, palette);
  }
  return text;
}

Json match_json(const runner::MatchResult& match) {
  Json bots = Json::array();
  for (const auto& side : match.sides) {
    bots.push_back(tally_json(side.name, side.tally, match.rules->seats()));
    const auto& [mean, low, high] = side.mean_score;
    bots.back()["mean_score"] = range_json(mean, low, high);
    if (const auto& elo = side.rating; match.sides.size() > 2)
      bots.back()["elo"] = range_json(elo.value, elo.low, elo.high);
    if (side.rounds) bots.back().update(rounds_json(*side.rounds, match.rules->move_names()));
    if (const auto& fault = side.first_forfeit) {
      bots.back()["first_forfeit"] = {{"verdict", name_of(fault->verdict)},
                                      {"detail", fault->account()}};
    }
  }
  Json json = {
      {"bots", bots}, {"games", match.games}, {"seed", match.seed}, {"digest", match.digest}};
  const double margin = contest::z95 * match.elo_lead_error;
  json.update(
      {{"share", share_json(match.share)},
       {"elo", range_json(match.elo_lead, match.elo_lead - margin, match.elo_lead + margin)},
       {"first_seat", share_json(match.first_seat)},
       {"repeating_pairs", match.only_repeats ? 1 : 0}});
  return json;
}

}  // namespace arena::views
