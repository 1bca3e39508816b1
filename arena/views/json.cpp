#include "views/json.hpp"

#include <cmath>

#include "base/unicode.hpp"
#include "views/findings.hpp"
#include "views/json_parts.hpp"

namespace arena::views {
namespace {

Json json_of(const sim::RoundStatistics& rounds, const std::vector<std::string>& move_names) {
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

Json json_of(const std::vector<store::Finding>& findings) {
  Json list = Json::array();
  for (const auto& finding : findings) list.push_back(finding_json(finding));
  return list;
}

Json json_of(const std::vector<runner::LoggedGame>& log) {
  Json entries = Json::array();
  for (const auto& game : log) {
    for (const auto& entry : game.record.journal->entries()) {
      entries.push_back({{"game", game.number},
                         {"name", game.names[entry.seat]},
                         {"number", entry.was_asked ? Json(entry.number) : Json()},
                         {"move", entry.move ? Json(*entry.move) : Json()},
                         {"time", seconds_in(entry.cpu_time)},
                         {"printed", entry.printed},
                         {"left_out", entry.left_out}});
    }
  }
  return entries;
}

Json interval_of(double value, double low, double high) {
  return {{"value", rounded_for_output(value)},
          {"low", rounded_for_output(low)},
          {"high", rounded_for_output(high)}};
}

Json json_of(const contest::Share& share) {
  return interval_of(share.value, share.low, share.high);
}

Json json_of(const store::Setup& setup, const contest::Place& place) {
  Json json = {{"rank", place.rank}};
  json.update(tally_json(setup.field[place.entrant].name, place.tally));
  return json;
}

Json json_of(const store::Setup& setup, const store::Standing& standing) {
  auto json = json_of(setup, static_cast<const contest::Place&>(standing));
  json.update({{"rating", rounded_for_output(standing.rating.value)},
               {"rating_low", rounded_for_output(standing.rating.low)},
               {"rating_high", rounded_for_output(standing.rating.high)},
               {"best_rank", standing.best_rank},
               {"worst_rank", standing.worst_rank},
               {"ahead_of_next", standing.ahead_of_next},
               {"more_games", standing.more_games ? Json(*standing.more_games) : Json()}});
  return json;
}

Json json_of(const store::Setup& setup, const contest::Tie& tie) {
  Json sides = Json::array();
  for (const auto& side : tie.sides) {
    sides.push_back(tally_json(setup.field[side.entrant].name, side.tally));
    sides.back()["seed"] = side.seed;
  }
  return {{"bots", sides},
          {"winner", tie.winner ? sides[*tie.winner]["name"] : Json()},
          {"tiebreak_games", 2 * tie.tiebreaks}};
}

Json json_of(const store::Setup& setup, const contest::Stage& stage,
             const contest::StageResult& result) {
  Json json = {{"format", name_of(stage.format)}, {"standings", Json::array()}};
  for (const auto& place : result.places) {
    auto& row = json["standings"].emplace_back(json_of(setup, place));
    if (stage.format != contest::Format::swiss) continue;
    row.update({{"points", place.half_points / 2.0},
                {"opponents_points", place.opponents_half_points / 2.0}});
  }
  if (stage.format == contest::Format::knockout) json["bracket"] = Json::array();
  for (const auto& ties : result.bracket) {
    auto& round = json["bracket"].emplace_back(Json::array());
    for (const auto& tie : ties) round.push_back(json_of(setup, tie));
  }
  return json;
}

}  // namespace

std::string json_string(std::string_view text) { return encoded(text); }

// Adding zero turns -0 into 0.
double rounded_for_output(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }

const char* rating_unit(const store::Summary& summary) {
  return summary.rates_scores ? "score" : "elo";
}

std::string as_json(const runner::CheckResult& checked) {
  Json bots = Json::array();
  for (const auto& bot : checked.bots) {
    bots.push_back(finding_json(finding_of(bot, checked.limits)));
    if (!bot.usage) continue;
    bots.back().update({{"slowest_move", seconds_in(bot.usage->move_time)},
                        {"peak_memory", bot.usage->memory},
                        {"warnings", warnings_of(bot, checked.limits)}});
  }
  return document({{"bots", bots}});
}

std::string as_json(const runner::MatchResult& match) { return document(match_json(match)); }

std::string as_json(const runner::ContestResult& contest) {
  const auto& summary = contest.summary;
  const auto& setup = summary.setup;
  Json standings = Json::array();
  for (const auto& standing : summary.standings) standings.push_back(json_of(setup, standing));
  Json stages = Json::array();
  for (const auto& stage : summary.stages) {
    stages.push_back(json_of(setup, setup.stages[stages.size()], stage));
  }
  return document({{"standings", standings},
                   {"rating_unit", rating_unit(summary)},
                   {"stages", stages},
                   {"rejected", json_of(setup.rejected)},
                   {"withdrawn", setup.withdrawn()},
                   {"reproducible", summary.is_reproducible()},
                   {"nondeterministic", json_of(summary.nondeterministic)},
                   {"timeouts", summary.timeouts},
                   {"first_seat", json_of(summary.first_seat)},
                   {"repeating_pairs", summary.repeating_pairs},
                   {"finished", summary.missing == 0},
                   {"games", summary.games},
                   {"games_played_now", contest.games_played_now.value_or(0)},
                   {"digest", summary.digest},
                   {"results", contest.file.string()}});
}

std::string as_json(const runner::Preview& preview) {
  const auto& field = preview.setup.field;
  Json matches = Json::array();
  for (const auto& [pair, games] : preview.matches) {
    matches.push_back(
        {{"bots", Json::array({field[pair[0]].name, field[pair[1]].name})}, {"games", games}});
  }
  return document({{"matches", matches},
                   {"rejected", json_of(preview.setup.rejected)},
                   {"games_kept", preview.games_kept},
                   {"games_to_play", preview.games_to_play},
                   {"results", preview.file.string()}});
}

Json finding_json(const store::Finding& finding) {
  return {{"name", finding.name}, {"verdict", finding.verdict}, {"detail", finding.detail}};
}

Json match_json(const runner::MatchResult& match) {
  Json bots = Json::array();
  for (const auto& side : match.sides) {
    bots.push_back(tally_json(side.name, side.tally));
    const auto& [mean, low, high] = side.mean_score;
    bots.back()["mean_score"] = interval_of(mean, low, high);
    if (side.rounds) bots.back().update(json_of(*side.rounds, match.rules->move_names()));
    if (const auto& fault = side.first_forfeit) {
      bots.back()["first_forfeit"] = {{"verdict", name_of(fault->verdict)},
                                      {"detail", fault->account()}};
    }
  }
  Json json = {
      {"bots", bots}, {"games", match.games}, {"seed", match.seed}, {"digest", match.digest}};
  const double reach = contest::z95 * match.elo_lead_error;
  json.update({{"share", json_of(match.share)},
               {"elo", interval_of(match.elo_lead, match.elo_lead - reach, match.elo_lead + reach)},
               {"first_seat", json_of(match.first_seat)},
               {"repeating_pairs", match.only_repeats ? 1 : 0}});
  if (const auto& conclusion = match.conclusion) {
    constexpr std::array names = {"undecided", "stronger", "level", "repeats"};
    json["conclusion"] = names.at(static_cast<std::size_t>(conclusion->kind));
    if (!conclusion->stronger.empty()) json["stronger"] = conclusion->stronger;
  }
  if (match.trusted) json["trusted"] = true;
  if (!match.file.empty()) json["results"] = match.file.string();
  if (!match.log.empty()) json["log"] = json_of(match.log);
  return json;
}

}  // namespace arena::views
