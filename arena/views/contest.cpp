#include "views/contest.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/evidence.hpp"
#include "views/findings.hpp"
#include "views/standings.hpp"
#include "views/tally.hpp"

namespace arena::views {
namespace {

using contest::Format;

std::string notes_text(const store::Summary& summary) {
  std::string text;
  if (!summary.nondeterministic.empty()) {
    text += "* Nondeterministic, so these results are not reproducible.\n";
  }
  if (!summary.setup.timed().empty()) {
    text +=
        "A timed bot's moves depend on its clock. These games can be verified, but another run may "
        "play them differently.\n";
  }
  if (summary.timeouts > 0) {
    text += fmt::format("{} ended in a timeout, which depends on the machine.\n",
                        counted(summary.timeouts, "game"));
  }
  if (summary.games > 0) text += first_seat_text(summary.first_seat, summary.setup.game.seats);
  if (summary.repeating_pairs > 0) {
    text += repeats_text(counted(summary.repeating_pairs, "pair"), summary.setup.game.settings);
  }
  return text;
}

Json place_json(const store::Setup& setup, const contest::Place& place) {
  Json json = {{"rank", place.rank}};
  json.update(tally_json(setup.field[place.entrant].name, place.tally, setup.game.seats));
  return json;
}

Json standing_json(const store::Setup& setup, const store::Standing& standing) {
  auto json = place_json(setup, standing);
  json.update({{"rating", rounded_for_output(standing.rating.value)},
               {"rating_low", rounded_for_output(standing.rating.low)},
               {"rating_high", rounded_for_output(standing.rating.high)},
               {"best_rank", standing.best_rank},
               {"worst_rank", standing.worst_rank},
               {"ahead_of_next", standing.ahead_of_next},
               {"more_games", or_null(standing.more_games)},
               {"timed", setup.field[standing.entrant].is_timed()}});
  return json;
}

Json tie_json(const store::Setup& setup, const contest::Pairing& tie) {
  Json sides = Json::array();
  for (const auto& side : tie.sides) {
    sides.push_back(tally_json(setup.field[side.entrant].name, side.tally, setup.game.seats));
    sides.back()["seed"] = side.seed;
  }
  Json json = {{"bots", sides},
               {"winner", tie.winner ? sides[*tie.winner]["name"] : Json()},
               {"tiebreak_games", 2 * tie.tiebreaks}};
  if (setup.game.seats > 2) json["going_on"] = tie.going_on;
  return json;
}

Json stage_json(const store::Setup& setup, const contest::Stage& stage,
                const contest::StageResult& result) {
  Json json = {{"format", name_of(stage.format)}, {"standings", Json::array()}};
  for (const auto& place : result.places) {
    auto& row = json["standings"].emplace_back(place_json(setup, place));
    if (stage.format != contest::Format::swiss) continue;
    row.update({{"points", place.half_points / 2.0},
                {"opponents_points", place.opponents_half_points / 2.0}});
  }
  if (stage.format == contest::Format::knockout) json["bracket"] = Json::array();
  for (const auto& ties : result.bracket) {
    auto& round = json["bracket"].emplace_back(Json::array());
    for (const auto& tie : ties) round.push_back(tie_json(setup, tie));
  }
  return json;
}

}  // namespace

std::string contest_header(const store::Setup& setup, const Palette& palette) {
  auto text =
      setup.name.empty() ? "" : palette.paint(printable(setup.name), TextStyle::bold) + "\n";
  const bool by_score = setup.game.ranking == contest::Ranking::by_score;
  const char* by_wins =
      setup.game.seats == 2 ? "wins (a draw is half)" : "opponents beaten (a tie is half)";
  text +=
      fmt::format("{}, ranked by {}\n", printable(setup.game.text()), by_score ? "score" : by_wins);
  std::vector<std::string> titles;
  while (titles.size() < setup.stages.size()) titles.push_back(stage_title(setup, titles.size()));
  text += joined(titles, "\nThen: ") + "\n";
  if (has_gauntlet(setup.stages)) {
    std::vector<std::string> house;
    for (const auto& entrant : setup.field) {
      if (entrant.house) house.push_back(short_name(entrant.name));
    }
    std::ranges::sort(house);  // or the order would reveal the names behind pseudonyms
    text += fmt::format("Against {}\n", house.empty() ? "no house bot" : listed(house));
  }
  return text + omissions_text(setup);
}

std::string contest_text(const runner::ContestResult& contest, const Palette& palette) {
  const auto& summary = contest.summary;
  auto text = contest_header(summary.setup, palette);
  if (summary.missing > 0) {
    const auto notice =
        fmt::format("Not finished: at least {} to play.", counted(summary.missing, "game"));
    text += palette.paint(notice, TextStyle::bad) + " The command that began it goes on with it.\n";
  }
  if (!summary.standings.empty()) {
    text += stages_text(summary, palette) + "\n" + standings_text(summary, palette) +
            notes_text(summary);
  }
  if (!summary.leaders.empty() && summary.setup.stages[0].format != Format::knockout) {
    text += "\n" + cross_table_text(summary, palette);
  }
  text += findings_text("First forfeit of", summary.first_forfeits, palette) +
          findings_text("Admitted", summary.nondeterministic, palette) +
          findings_text("Rejected", summary.setup.rejected, palette);
  const auto now = contest.games_played_now;
  const auto& python = summary.setup.python;
  return text + fmt::format("\nGames    {}{}{}\nResults  {}\nDigest   {}\n", grouped(summary.games),
                            now ? fmt::format(" ({} played now)", grouped(*now)) : "",
                            python ? ", in " + printable(python->text()) : "",
                            printable(contest.file.string()), summary.digest);
}

Json contest_json(const runner::ContestResult& contest) {
  const auto& summary = contest.summary;
  const auto& setup = summary.setup;
  const auto standings =
      json_array(summary.standings, [&](const auto& one) { return standing_json(setup, one); });
  Json stages = Json::array();
  for (const auto& stage : summary.stages) {
    stages.push_back(stage_json(setup, setup.stages[stages.size()], stage));
  }
  return {{"standings", standings},
          {"rating_unit", rating_unit(summary)},
          {"stages", stages},
          {"rejected", json_array(setup.rejected, finding_json)},
          {"withdrawn", setup.withdrawn()},
          {"reproducible", summary.is_reproducible()},
          {"nondeterministic", json_array(summary.nondeterministic, finding_json)},
          {"timed", setup.timed()},
          {"python", setup.python ? Json{{"version", setup.python->version},
                                         {"packages", setup.python->packages}}
                                  : Json()},
          {"timeouts", summary.timeouts},
          {"first_seat", share_json(summary.first_seat)},
          {"repeating_pairs", summary.repeating_pairs},
          {"finished", summary.missing == 0},
          {"all_games", setup.chosen.empty()},
          {"games", summary.games},
          {"games_played_now", contest.games_played_now.value_or(0)},
          {"digest", summary.digest},
          {"results", contest.file.string()}};
}

}  // namespace arena::views
