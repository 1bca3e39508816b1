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

std::string as_json(std::span<const admission::Candidate> checked) {
  Json bots = Json::array();
  for (const auto& candidate : checked) bots.push_back(json_of(finding_of(candidate)));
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
  return document(
      {{"bots", bots}, {"games", match.games}, {"seed", match.seed}, {"digest", match.digest}});
}

std::string as_json(const run::ContestResult& contest) {
  const auto& summary = contest.summary;
  Json standings = Json::array();
  for (const auto& standing : summary.standings) {
    standings.push_back({{"rank", standing.rank}});
    standings.back().update(json_of(standing.name, standing.tally));
  }
  Json rejected = Json::array();
  for (const auto& finding : summary.rejected) rejected.push_back(json_of(finding));
  return document({{"standings", standings},
                   {"rejected", rejected},
                   {"games", summary.games},
                   {"games_played_now", contest.games_played_now},
                   {"digest", summary.digest},
                   {"results", contest.file.string()}});
}

std::string as_json(const run::Listing& listing) {
  return document({{"games", json_of(listing.games)}, {"bots", json_of(listing.bots)}});
}

}  // namespace arena::report
