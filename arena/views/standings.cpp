#include "views/standings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "views/evidence.hpp"
#include "views/tally.hpp"

namespace arena::views {
namespace {

using contest::Format;

std::vector<Table::Column> place_columns(const store::Setup& setup, bool with_points) {
  std::vector<Table::Column> columns = {{"Rank"}, {"Name", Align::left}};
  if (with_points) columns.insert(columns.end(), {{"Points"}, {"Opponents"}});
  return with_tally_columns(columns, setup.game.seats);
}

std::vector<Table::Cell> place_cells(const store::Setup& setup, const contest::Place& place,
                                     bool with_points) {
  const auto& entrant = setup.field[place.entrant];
  std::vector<Table::Cell> cells = {{std::to_string(place.rank)},
                                    {short_name(entrant.name) + (entrant.nondeterminism ? " *"
                                                                 : entrant.is_timed()   ? " (timed)"
                                                                                        : ""),
                                     place.rank == 1 ? TextStyle::bold : TextStyle::plain}};
  for (const int halves : {place.half_points, place.opponents_half_points}) {
    if (with_points) cells.push_back({fmt::format("{:.1f}", halves / 2.0)});
  }
  return with_tally(cells, place.tally, setup.game.seats);
}

Table::Cell ahead_cell(const store::Standing& standing) {
  if (standing.ahead_of_next) return {"yes", TextStyle::good};
  const auto games = standing.more_games;
  return {games ? "needs " + counted(*games, "more game") : "no"};
}

std::function<std::string(double)> rating_format(const store::Summary& summary) {
  if (!summary.rates_scores)
    return [](double elo) { return fmt::format("{:+}", std::llround(elo)); };
  const auto [lowest, highest] =
      std::ranges::minmax(summary.standings, {}, [](const auto& one) { return one.rating.value; });
  return [decimals = decimals_for(highest.rating.value - lowest.rating.value)](double score) {
    return score_text(score, decimals);
  };
}

std::string result_text(const contest::Tally& tally, contest::Ranking ranking) {
  if (ranking == contest::Ranking::by_score) return grouped(tally.score);
  return fmt::format("{}-{}-{}", tally.wins, tally.draws, tally.losses);
}

std::string round_name(std::size_t ties) {
  if (ties == 1) return "Final";
  if (ties == 2) return "Semi-finals";
  return ties == 4 ? "Quarter-finals" : fmt::format("Round of {}", 2 * ties);
}

std::string tie_result(const contest::Pairing& tie, contest::Ranking ranking) {
  const auto& winner = tie.sides[*tie.winner].tally;
  const auto& loser = tie.sides[1 - *tie.winner].tally;
  auto text = result_text(winner, ranking);
  if (ranking == contest::Ranking::by_score) text += " to " + result_text(loser, ranking);
  if (tie.tiebreaks > 0) text += " after " + counted(2 * tie.tiebreaks, "tiebreak game");
  return winner.merit(ranking) == loser.merit(ranking) ? text + ", as the better seed" : text;
}

std::vector<Table::Cell> tie_cells(const store::Setup& setup, const contest::Pairing& tie) {
  const auto cell = [&](std::size_t index) -> Table::Cell {
    const auto& side = tie.sides[index];
    return {fmt::format("({}) {}", side.seed, short_name(setup.field[side.entrant].name)),
            tie.winner == index ? TextStyle::bold : TextStyle::plain};
  };
  if (tie.sides.size() == 1) return {cell(0), {"bye", TextStyle::dim}};
  if (!tie.winner) return {cell(0), {"plays"}, cell(1)};
  return {
      cell(*tie.winner), {"beat"}, cell(1 - *tie.winner), {tie_result(tie, setup.game.ranking)}};
}

Table::Cell cross_cell(const contest::Tally& tally, const contest::Tally& opponents,
                       contest::Ranking ranking) {
  const auto order = tally.merit(ranking) <=> opponents.merit(ranking);
  const auto ink = is_eq(order)   ? TextStyle::plain
                   : is_gt(order) ? TextStyle::good
                                  : TextStyle::bad;
  return {result_text(tally, ranking), ink};
}

std::string stage_table_text(const store::Summary& summary, std::size_t stage,
                             const Palette& palette) {
  const bool with_points = summary.setup.stages[stage].format == Format::swiss;
  Table table(place_columns(summary.setup, with_points));
  for (const auto& place : summary.stages[stage].places) {
    table.add(place_cells(summary.setup, place, with_points));
  }
  return table.text(palette);
}

std::string groups_text(const store::Setup& setup, const contest::StageResult& stage,
                        const Palette& palette) {
  const bool by_score = setup.game.ranking == contest::Ranking::by_score;
  const auto titles = knockout_titles(entrants_in(stage), setup.game.seats);
  Table table(
      {{"", Align::left}, {"", Align::left}, {by_score ? "Score" : "Beaten"}, {"", Align::left}});
  for (std::size_t round = 0; round < stage.bracket.size(); ++round) {
    const auto& groups = stage.bracket[round];
    for (const auto& group : groups) {
      auto title = titles.at(round);
      if (groups.size() > 1) title += fmt::format(", group {}", &group - groups.data() + 1);
      for (int index = 0; index < std::ssize(group.sides); ++index) {
        const auto& side = group.sides[index];
        const bool is_through = index < group.going_on;
        table.add({{index == 0 ? title : "", TextStyle::dim},
                   {fmt::format("({}) {}", side.seed, short_name(setup.field[side.entrant].name)),
                    is_through ? TextStyle::bold : TextStyle::plain},
                   {by_score ? grouped(side.tally.score) : beaten_text(side.tally)},
                   {!is_through           ? ""
                    : group.going_on == 1 ? "wins"
                                          : "goes on"}});
      }
    }
  }
  return table.text(palette);
}

std::string bracket_text(const store::Setup& setup, const contest::StageResult& stage,
                         const Palette& palette) {
  if (setup.game.seats > 2) return groups_text(setup, stage, palette);
  Table table(std::vector<Table::Column>(5, {"", Align::left}));
  for (const auto& ties : stage.bracket) {
    for (const auto& tie : ties) {
      auto cells = tie_cells(setup, tie);
      cells.insert(cells.begin(),
                   {&tie == ties.data() ? round_name(ties.size()) : "", TextStyle::dim});
      table.add(cells);
    }
  }
  return table.text(palette);
}

}  // namespace

std::string short_name(const std::string& name) { return cut_to_width(printable(name), 48); }

std::int64_t entrants_in(const contest::StageResult& knockout) {
  std::int64_t entrants = 0;
  for (const auto& group : std::span(knockout.bracket).first(knockout.bracket.empty() ? 0 : 1)) {
    for (const auto& pairing : group) entrants += std::ssize(pairing.sides);
  }
  return entrants;
}

std::vector<std::string> knockout_titles(std::int64_t entrants, int seats) {
  std::vector<std::string> titles;
  if (seats == 2) {
    for (auto ties = std::bit_ceil<std::size_t>(entrants) / 2; ties > 0; ties /= 2)
      titles.push_back(round_name(ties));
    return titles;
  }
  for (const auto [groups, going_on] : contest::knockout_rounds(entrants, seats)) {
    titles.push_back(going_on == 1 ? "Final" : fmt::format("Round of {}", entrants));
    entrants = std::int64_t{groups} * going_on;
  }
  return titles;
}

std::string stage_title(const store::Setup& setup, std::size_t index) {
  constexpr std::array names = {"Round robin", "Knockout", "Swiss", "Gauntlet"};
  const auto& stage = setup.stages[index];
  if (setup.is_match) return "A match of " + counted(stage.games, "game");
  std::string title = names.at(static_cast<std::size_t>(stage.format));
  if (stage.best > 0) title += " of the best " + grouped(stage.best);
  if (stage.self_play) title += " with self-play";
  if (stage.format == Format::swiss) {
    const auto sizes = stage_sizes(setup.stages, std::ssize(setup.field), setup.house_count());
    title += ", " + counted(swiss_round_count(stage, sizes[index]), "round");
  }
  return fmt::format("{}, {}{} a {}", title, setup.chosen.empty() ? "" : "up to ",
                     counted(setup.games_per_match(index), "game"),
                     setup.game.seats == 2 ? "match" : "table");
}

std::string omissions_text(const store::Setup& setup) {
  std::string text;
  if (setup.shard) {
    text += fmt::format("Shard {}: only its share of the games. `arena merge` joins all.\n",
                        setup.shard->text());
  }
  if (!setup.chosen.empty()) {
    text +=
        "Only the games that tell most were chosen, so the ratings decide, and not the totals.\n";
  }
  if (const auto names = setup.withdrawn(); !names.empty()) {
    text += fmt::format("Withdrawn, and left out of the standings: {}\n",
                        printable(joined(names, ", ")));
  }
  return text;
}

const char* rating_unit(const store::Summary& summary) {
  return summary.rates_scores ? "score" : "elo";
}

std::string standings_text(const store::Summary& summary, const Palette& palette) {
  const auto& stages = summary.setup.stages;
  const bool with_points = stages.size() == 1 && stages[0].format == Format::swiss;
  auto columns = place_columns(summary.setup, with_points);
  if (summary.ranks_by_rating()) {
    columns.insert(columns.end(),
                   {{summary.rates_scores ? "Mean score" : "Elo rating"}, {"95% range"}});
  }
  columns.insert(columns.end(), {{"Could rank"}, {"Clear lead?", Align::left}});
  Table table(columns);
  const auto rating_text = rating_format(summary);
  for (const auto& standing : summary.standings) {
    auto cells = place_cells(summary.setup, standing, with_points);
    if (summary.ranks_by_rating()) {
      const auto& [rating, low, high] = standing.rating;
      cells.insert(cells.end(),
                   {{rating_text(rating)}, {rating_text(low) + " to " + rating_text(high)}});
    }
    cells.push_back({standing.best_rank == standing.worst_rank
                         ? std::to_string(standing.best_rank)
                         : fmt::format("{} to {}", standing.best_rank, standing.worst_rank)});
    if (&standing != &summary.standings.back()) cells.push_back(ahead_cell(standing));
    table.add(cells);
  }
  return table.text(palette) + "\n";
}

std::string stages_text(const store::Summary& summary, const Palette& palette) {
  const auto& stages = summary.setup.stages;
  std::string text;
  for (std::size_t index = 0; index < summary.stages.size(); ++index) {
    if (stages.size() > 1) {
      const auto title = fmt::format("Stage {}: {}", index + 1, stage_title(summary.setup, index));
      text += "\n" + palette.paint(title, TextStyle::bold);
    }
    if (stages[index].format == Format::knockout) {
      text += "\n" + bracket_text(summary.setup, summary.stages[index], palette);
    } else if (stages.size() > 1) {
      text += "\n" + stage_table_text(summary, index, palette);
    }
  }
  return stages.size() > 1 ? text + "\n" + palette.paint("All stages", TextStyle::bold) : text;
}

std::string cross_table_text(const store::Summary& summary, const Palette& palette) {
  const auto ranking = summary.setup.game.ranking;
  const auto shown = std::span(summary.standings)
                         .first(std::min(summary.standings.size(), store::max_in_cross_table));
  const auto letter = [&](const store::Standing& entrant) {
    return std::string(1, static_cast<char>('A' + (&entrant - shown.data())));
  };
  std::vector<Table::Column> columns = {{""}, {"", Align::left}};
  for (const auto& entrant : shown) columns.push_back({letter(entrant)});
  Table table(columns);
  for (const auto& entrant : shown) {
    std::vector<Table::Cell> row = {{letter(entrant), TextStyle::dim}, {short_name(entrant.name)}};
    for (const auto& opponent : shown) {
      const auto met = summary.leaders.find({entrant.entrant, opponent.entrant});
      row.push_back(met == summary.leaders.end()
                        ? Table::Cell{".", TextStyle::dim}
                        : cross_cell(met->second,
                                     summary.leaders.at({opponent.entrant, entrant.entrant}),
                                     ranking));
    }
    table.add(row);
  }
  const char* results =
      summary.setup.game.seats == 2 ? "wins-draws-losses" : "games ahead-level-behind";
  return fmt::format(
      "Cross table{}: the row's {} against the column\n{}",
      shown.size() < summary.standings.size() ? fmt::format(" of the best {}", shown.size()) : "",
      ranking == contest::Ranking::by_score ? "score" : results, table.text(palette));
}

}  // namespace arena::views
