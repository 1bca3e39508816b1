#include "views/pages/board.hpp"

#include <algorithm>

#include "views/pages/json_text.hpp"
#include "views/pages/page.hpp"
#include "views/standings_text.hpp"

namespace arena::views {
namespace {

// Enough for the usual rounds of the largest Swiss. Of more, the latest rounds are shown.
constexpr std::size_t most_swiss_ties = 12'000;

JsonText board_tally(const std::string& name, const contest::Tally& tally) {
  return JsonText::object({{"name", name},
                           {"wins", tally.wins},
                           {"draws", tally.draws},
                           {"losses", tally.losses},
                           {"forfeits", tally.forfeits},
                           {"score", tally.score}});
}

JsonText board_place(const store::Setup& setup, const contest::Place& place, bool with_points) {
  auto json = board_tally(setup.field[place.entrant].name, place.tally);
  json.add("rank", place.rank);
  if (with_points) json.add("points", place.half_points / 2.0);
  return json;
}

JsonText board_standing(const store::Setup& setup, const store::Standing& standing) {
  const bool is_swiss =
      setup.stages.size() == 1 && setup.stages[0].format == contest::Format::swiss;
  auto json = board_place(setup, standing, is_swiss);
  json.add("rating", standing.rating.value);
  json.add("rating_low", standing.rating.low);
  json.add("rating_high", standing.rating.high);
  json.add("best_rank", standing.best_rank);
  json.add("worst_rank", standing.worst_rank);
  return json;
}

JsonText board_tie(const store::Setup& setup, const contest::Tie& tie) {
  const auto side_json = [&](const contest::Tie::Side& side) {
    auto json = board_tally(setup.field[side.entrant].name, side.tally);
    json.add("seed", side.seed);
    return json;
  };
  return JsonText::object({{"bots", JsonText::list_of(tie.sides, side_json)},
                           {"winner", tie.winner ? JsonText(*tie.winner) : JsonText()},
                           {"tiebreak_games", 2 * tie.tiebreaks}});
}

JsonText board_stage(const store::Summary& summary, std::size_t index) {
  const auto& setup = summary.setup;
  const auto& result = summary.stages[index];
  const auto format = setup.stages[index].format;
  const bool is_swiss = format == contest::Format::swiss;
  std::span rounds(is_swiss ? result.swiss_rounds : result.bracket);
  const auto all_rounds = rounds.size();
  if (is_swiss && !rounds.empty() && !rounds[0].empty()) {
    rounds = rounds.last(std::min(all_rounds, most_swiss_ties / rounds[0].size()));
  }
  const auto round_json = [&](const std::vector<contest::Tie>& ties) {
    return JsonText::list_of(ties, [&](const auto& tie) { return board_tie(setup, tie); });
  };
  // Those of an only stage are the contest's.
  const auto places =
      std::span(result.places).first(setup.stages.size() > 1 ? result.places.size() : 0);
  const auto place_json = [&](const auto& place) { return board_place(setup, place, is_swiss); };
  return JsonText::object({{"format", name_of(format)},
                           {"title", stage_title(setup, index)},
                           {"games", setup.stages[index].games},
                           {"finished", result.finished},
                           {"standings", JsonText::list_of(places, place_json)},
                           {"first_round", all_rounds - rounds.size() + 1},
                           {"rounds", JsonText::list_of(rounds, round_json)}});
}

// A detail may quote a source, a path, a seed or what a bot printed.
JsonText without_detail(const store::Finding& finding) {
  return JsonText::object({{"name", finding.name}, {"verdict", finding.verdict}});
}

}  // namespace

JsonText board_of(const store::Summary& summary) {
  const auto& setup = summary.setup;
  auto stages = JsonText::list();
  for (std::size_t index = 0; index < summary.stages.size(); ++index) {
    stages.add(board_stage(summary, index));
  }
  const auto setting_json = [](const auto& setting) { return setting.key + "=" + setting.value; };
  const auto standing_json = [&](const auto& standing) { return board_standing(setup, standing); };
  const auto& seat = summary.first_seat;
  return JsonText::object(
      {{"name", setup.name},
       {"game", setup.game.name},
       {"settings", JsonText::list_of(setup.game.settings, setting_json)},
       {"by_score", setup.game.ranking == contest::Ranking::by_score},
       {"ranks_by_rating", summary.ranks_by_rating()},
       {"is_match", setup.is_match},
       {"shard", setup.shard ? JsonText(setup.shard->text()) : JsonText()},
       {"games", summary.games},
       {"missing", summary.missing},
       {"timeouts", summary.timeouts},
       {"repeating_pairs", summary.repeating_pairs},
       {"digest", summary.digest},
       {"first_seat",
        JsonText::object({{"value", seat.value}, {"low", seat.low}, {"high", seat.high}})},
       {"standings", JsonText::list_of(summary.standings, standing_json)},
       {"stages", stages},
       {"rejected", JsonText::list_of(setup.rejected, without_detail)},
       {"nondeterministic", JsonText::list_of(summary.nondeterministic,
                                              [](const auto& finding) { return finding.name; })},
       {"withdrawn", JsonText::list_of(setup.withdrawn(), std::identity())}});
}

std::string board_json(const store::Summary& summary) { return board_of(summary).text(); }

}  // namespace arena::views
