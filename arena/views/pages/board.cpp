#include "views/pages/board.hpp"

#include <algorithm>
#include <functional>

#include "views/pages/page_json.hpp"
#include "views/standings.hpp"
#include "views/tally.hpp"

namespace arena::views {
namespace {

// This is enough for the usual rounds of the largest Swiss. If a Swiss has more ties, only its
// latest rounds are shown.
constexpr std::size_t max_swiss_ties = 12'000;

Json place_json(const store::Setup& setup, const contest::Place& place, bool with_points) {
  auto json = tally_json(setup.field[place.entrant].name, place.tally, setup.game.seats);
  json["rank"] = place.rank;
  if (!with_points) return json;
  json["points"] = page_number(place.half_points / 2.0);
  json["opponents_points"] = page_number(place.opponents_half_points / 2.0);
  return json;
}

Json standing_json(const store::Setup& setup, const store::Standing& standing) {
  const bool is_swiss =
      setup.stages.size() == 1 && setup.stages[0].format == contest::Format::swiss;
  auto json = place_json(setup, standing, is_swiss);
  json["rating"] = page_number(standing.rating.value);
  json["rating_low"] = page_number(standing.rating.low);
  json["rating_high"] = page_number(standing.rating.high);
  json["best_rank"] = standing.best_rank;
  json["worst_rank"] = standing.worst_rank;
  return json;
}

Json stage_json(const store::Summary& summary, std::size_t index) {
  const auto& setup = summary.setup;
  const auto& result = summary.stages[index];
  const auto format = setup.stages[index].format;
  const bool is_swiss = format == contest::Format::swiss;
  std::span rounds(is_swiss ? result.swiss_rounds : result.bracket);
  const auto all_rounds = rounds.size();
  if (is_swiss && !rounds.empty() && !rounds[0].empty()) {
    rounds = rounds.last(std::min(all_rounds, max_swiss_ties / rounds[0].size()));
  }
  const auto round_json = [&](const std::vector<contest::Pairing>& ties) {
    return json_array(ties, std::bind_front(tie_json, std::cref(setup)));
  };
  // If there is only one stage, its standings would repeat the contest's, so they are left out.
  const auto places =
      std::span(result.places).first(setup.stages.size() > 1 ? result.places.size() : 0);
  const auto row_json = [&](const auto& place) { return place_json(setup, place, is_swiss); };
  return Json::object({{"format", name_of(format)},
                       {"title", stage_title(setup, index)},
                       {"games", setup.games_per_match(index)},
                       {"finished", result.finished},
                       {"standings", json_array(places, row_json)},
                       {"first_round", all_rounds - rounds.size() + 1},
                       {"round_titles", knockout_titles(entrants_in(result), setup.game.seats)},
                       {"rounds", json_array(rounds, round_json)}});
}

void add_averages(Json& rows, const auto& places, const Averages& averages) {
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const auto found = averages.by_entrant.find(places[index].entrant);
    if (found != averages.by_entrant.end()) rows[index]["average"] = page_number(found->second);
  }
}

// Leaves out the detail, because it may quote a source, a path, a seed or a bot's output.
Json without_detail(const store::Finding& finding) {
  return Json::object({{"name", finding.name}, {"verdict", finding.verdict}});
}

}  // namespace

Json tie_json(const store::Setup& setup, const contest::Pairing& tie) {
  const auto side_json = [&](const contest::Pairing::Side& side) {
    auto json = tally_json(setup.field[side.entrant].name, side.tally, setup.game.seats);
    json["seed"] = side.seed;
    return json;
  };
  return Json::object({{"bots", json_array(tie.sides, side_json)},
                       {"winner", or_null(tie.winner)},
                       {"going_on", tie.going_on},
                       {"tiebreak_games", 2 * tie.tiebreaks}});
}

Json board_json(const store::Summary& summary, const Averages& averages) {
  const auto& setup = summary.setup;
  auto stages = Json::array();
  for (std::size_t index = 0; index < summary.stages.size(); ++index) {
    stages.push_back(stage_json(summary, index));
  }
  const auto setting_json = [](const auto& setting) { return setting.key + "=" + setting.value; };
  const auto& seat = summary.first_seat;
  auto board = Json::object(
      {{"name", setup.name},
       {"game", setup.game.name},
       {"settings", json_array(setup.game.settings, setting_json)},
       {"by_score", setup.game.ranking == contest::Ranking::by_score},
       {"ranks_by_rating", summary.ranks_by_rating()},
       {"seats", setup.game.seats},
       {"is_match", setup.is_match},
       {"shard", setup.shard ? Json(setup.shard->text()) : Json()},
       {"games", summary.games},
       {"missing", summary.missing},
       {"timeouts", summary.timeouts},
       {"repeating_pairs", summary.repeating_pairs},
       {"digest", summary.digest},
       {"first_seat", Json::object({{"value", page_number(seat.value)},
                                    {"low", page_number(seat.low)},
                                    {"high", page_number(seat.high)}})},
       {"standings",
        json_array(summary.standings, std::bind_front(standing_json, std::cref(setup)))},
       {"stages", stages},
       {"rejected", json_array(setup.rejected, without_detail)},
       {"nondeterministic",
        json_array(summary.nondeterministic, [](const auto& finding) { return finding.name; })},
       {"timed", setup.timed()},
       {"withdrawn", setup.withdrawn()}});
  if (averages.by_entrant.empty()) return board;
  board["averages"] = averages.are_expected ? "expected" : "so far";
  add_averages(board["standings"], summary.standings, averages);
  add_averages(board["stages"].back()["standings"], summary.stages.back().places, averages);
  return board;
}

}  // namespace arena::views
