#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include "report/findings.hpp"

namespace arena::report {
namespace {

using Json = nlohmann::ordered_json;

// All ASCII, so that no name can drive a terminal that shows it.
std::string document(const Json& json) {
  return json.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

Json json_of(const store::Finding& finding) {
  return {{"name", finding.name}, {"verdict", finding.verdict}, {"detail", finding.detail}};
}

Json json_of(const std::string& name, const contest::Tally& tally) {
  return {{"name", name},           {"wins", tally.wins},         {"draws", tally.draws},
          {"losses", tally.losses}, {"forfeits", tally.forfeits}, {"score", tally.score}};
}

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

double seconds_in(Duration time) { return std::chrono::duration<double>(time).count(); }

Json json_of(const std::vector<store::Finding>& findings) {
  Json list = Json::array();
  for (const auto& finding : findings) list.push_back(json_of(finding));
  return list;
}

Json json_of(const std::vector<run::LoggedGame>& log) {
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

Json json_of(const std::vector<run::Listed>& plugins) {
  Json list = Json::array();
  for (const auto& plugin : plugins) {
    Json parameters = Json::array();
    for (const auto& parameter : plugin.parameters) {
      parameters.push_back({{"name", parameter.name},
                            {"default", parameter.fallback},
                            {"summary", parameter.summary}});
    }
    list.push_back(
        {{"name", plugin.name}, {"summary", plugin.summary}, {"parameters", parameters}});
    if (!plugin.games.empty()) list.back()["games"] = plugin.games;
  }
  return list;
}

}  // namespace

std::string as_json(const run::CheckResult& checked) {
  Json bots = Json::array();
  for (const auto& bot : checked.bots) {
    bots.push_back(json_of(finding_of(bot, checked.limits)));
    if (!bot.usage) continue;
    bots.back().update({{"slowest_move", seconds_in(bot.usage->move_time)},
                        {"peak_memory", bot.usage->memory},
                        {"warnings", warnings_of(bot, checked.limits)}});
  }
  return document({{"bots", bots}});
}

std::string as_json(const run::MatchResult& match) {
  Json bots = Json::array();
  for (const auto& side : match.sides) {
    bots.push_back(json_of(side.name, side.tally));
    if (side.rounds) bots.back().update(json_of(*side.rounds, match.rules->move_names()));
    if (const auto& fault = side.first_forfeit) {
      bots.back()["first_forfeit"] = {{"verdict", name_of(fault->verdict)},
                                      {"detail", fault->account()}};
    }
  }
  Json json = {
      {"bots", bots}, {"games", match.games}, {"seed", match.seed}, {"digest", match.digest}};
  if (!match.log.empty()) json["log"] = json_of(match.log);
  return document(json);
}

std::string as_json(const run::ContestResult& contest) {
  const auto& summary = contest.summary;
  Json standings = Json::array();
  for (const auto& standing : summary.standings) {
    standings.push_back({{"rank", standing.rank}});
    standings.back().update(json_of(standing.name, standing.tally));
  }
  return document({{"standings", standings},
                   {"rejected", json_of(summary.rejected)},
                   {"reproducible", summary.is_reproducible()},
                   {"nondeterministic", json_of(summary.nondeterministic)},
                   {"timeouts", summary.timeouts},
                   {"games", summary.games},
                   {"games_played_now", contest.games_played_now},
                   {"digest", summary.digest},
                   {"results", contest.file.string()}});
}

std::string as_json(const run::Listing& listing) {
  return document({{"games", json_of(listing.games)}, {"bots", json_of(listing.bots)}});
}

std::string as_json(const run::Diagnosis& diagnosis) {
  Json layers = Json::array();
  for (const auto& layer : diagnosis.layers) {
    layers.push_back({{"name", layer.name}, {"ok", layer.ok}, {"detail", layer.detail}});
  }
  return document({{"ready", diagnosis.ready}, {"layers", layers}});
}

}  // namespace arena::report
