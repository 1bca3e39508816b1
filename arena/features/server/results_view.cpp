#include "features/server/results_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/words.hpp"
#include "engine/runner/record.hpp"
#include "features/server/reveal_schedule.hpp"
#include "views/standings.hpp"
#include "views/tally.hpp"

namespace arena::server {
namespace {

constexpr std::size_t max_featured_games = 8;

// An entrant with several seats counts with one of them, so that each game is listed once.
void add_game(const store::StoredGame& game, const Meeting::Part& part, ResultsView& view) {
  contest::for_each_meeting(game.slot, [&](contest::Pair pair, contest::SeatPair seats) {
    if (seats[0] != runner::telling_seat_of(pair[0], game) ||
        seats[1] != runner::telling_seat_of(pair[1], game)) {
      return;
    }
    auto& meeting = view.meetings[pair];
    meeting.has_moves = game.has_moves;
    if (meeting.parts.empty() || meeting.parts.back().round != part.round)
      meeting.parts.push_back(part);
    for (const int side : {0, 1}) {
      const auto tally = contest::tally_against(game.record, seats[side], seats[1 - side]);
      meeting.parts.back().tallies[side].add(tally);
      const auto& fault = game.record.faults[seats[side]];
      if (meeting.worst_games[side].offer(game.slot, tally) && fault) {
        meeting.worst_forfeits[side] =
            store::finding_of(view.summary.setup.field[pair[side]].name, *fault);
      }
    }
    if (game.slot.seats() == 2) return;
    auto& parts = meeting.matches;
    if (parts.empty() || parts.back().entrants != game.slot.entrants ||
        parts.back().end != game.slot.number) {
      parts.push_back({game.slot.entrants, game.slot.number, game.slot.number});
    }
    ++parts.back().end;
  });
}

Meeting::Part part_of(const contest::Round& round, const store::Setup& setup,
                      const RevealSchedule& schedule) {
  std::vector<std::string> titles;
  if (setup.stages.size() > 1) titles.push_back(fmt::format("Stage {}", round.stage + 1));
  if (pairs_by_results(setup.stages[round.stage].format))
    titles.push_back(schedule.rounds().at(schedule.first_round_of(round)).title);
  return {fmt::format("{}.{}", round.stage + 1, round.number + 1), joined(titles, ", ")};
}

// Orders the rows of those who are in the last stage, which come first.
template <class Row>
void rank_by(const std::map<contest::EntrantId, double>& averages, std::span<Row> rows) {
  const auto average = [&](const Row& row) {
    return averages.contains(row.entrant) ? averages.at(row.entrant) : -HUGE_VAL;
  };
  std::ranges::stable_sort(rows, std::greater(), average);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const bool is_tied = index > 0 && average(rows[index]) == average(rows[index - 1]);
    rows[index].rank = is_tied ? rows[index - 1].rank : static_cast<int>(index + 1);
  }
}

// Totals cannot be compared while some entrants have played more games than others. So the ladder
// is then ranked by its forecasts, and a stage of the finals by the averages so far.
void rank_unfinished_stage(ResultsView& view) {
  auto& summary = view.summary;
  auto& stage = summary.stages.back();
  if (stage.finished || pairs_by_results(summary.setup.stages[summary.stages.size() - 1].format))
    return;
  view.averages.are_expected = !view.forecasts.empty();
  auto& averages = view.averages.by_entrant;
  for (const auto& place : stage.places) {
    const auto games = static_cast<double>(place.tally.games());
    if (games == 0) continue;
    averages[place.entrant] = view.forecasts.empty()
                                  ? result_of(place.tally, summary.setup.game) / games
                                  : view.forecasts[place.entrant].average;
  }
  rank_by<contest::Place>(averages, stage.places);
  rank_by(averages, std::span(summary.standings).first(stage.places.size()));
  for (auto& standing : summary.standings) {
    // The standings' own ranges take no account of opponents that have not been met.
    if (!view.forecasts.empty() && view.forecasts[standing.entrant].missing > 0) {
      standing.best_rank = view.forecasts[standing.entrant].best_rank;
      standing.worst_rank = view.forecasts[standing.entrant].worst_rank;
    }
    standing.best_rank = std::min(standing.best_rank, standing.rank);
    standing.worst_rank = std::max(standing.worst_rank, standing.rank);
  }
}

// Chooses games for the projector: one from each of the ladder's matches between the best entrants.
Json spotlight_of(const ResultsView& view, std::vector<contest::Match> matches) {
  const auto& field = view.summary.setup.field;
  std::vector<int> ranks(field.size());
  for (const auto& standing : view.summary.standings) ranks[standing.entrant] = standing.rank;
  const auto rank_sum = [&](const contest::Match& match) {
    int sum = 0;
    for (const auto entrant : match.entrants) sum += ranks[entrant];
    return sum;
  };
  std::ranges::stable_sort(matches, {}, rank_sum);
  Json games = Json::array();
  for (const auto& match : matches) {
    if (games.size() == max_featured_games) break;
    const auto [one, other] = std::ranges::minmax(match.entrants);
    const auto meeting = view.meetings.find({one, other});
    if (meeting == view.meetings.end() || !meeting->second.has_moves) continue;
    const auto first = meeting->second.index_of({match.entrants, match.number_of(0)});
    if (!first) continue;
    games.push_back(
        {{"bot", field[one].name}, {"against", field[other].name}, {"game", *first + 1}});
  }
  return games;
}

Json standings_of(const store::Summary& summary) {
  Json rows = Json::array();
  for (const auto& standing : summary.standings) {
    auto& row = rows.emplace_back(Json{{"rank", standing.rank}});
    row.update(views::tally_json(standing.name, standing.tally, summary.setup.game.seats));
    row["rating"] = views::rounded_for_output(standing.rating.value);
    row["best_rank"] = standing.best_rank;
    row["worst_rank"] = standing.worst_rank;
  }
  return {{"standings", rows},
          {"rating_unit", views::rating_unit(summary)},
          {"games", summary.games},
          {"digest", summary.digest}};
}

}  // namespace

std::optional<std::uint32_t> Meeting::index_of(const contest::Slot& slot) const {
  std::uint32_t index = 0;
  for (const auto& match : matches) {
    if (match.entrants == slot.entrants && slot.number >= match.begin && slot.number < match.end)
      return index + std::min(slot.number - match.begin, match.games() - 1);
    index += match.games();
  }
  return std::nullopt;
}

std::optional<contest::Slot> Meeting::slot_of(std::int64_t index) const {
  for (const auto& match : matches) {
    if (index < match.games())
      return contest::Slot{match.entrants, match.number_of(static_cast<std::uint32_t>(index))};
    index -= match.games();
  }
  return std::nullopt;
}

ResultsView view_of(const store::Results& results, std::shared_ptr<const plugin::Rules> rules,
                    std::optional<std::int64_t> revealed) {
  ResultsView view;
  view.file = results.path();
  view.rules = std::move(rules);
  RevealSchedule schedule(results.setup());
  const auto is_shown = [&](const contest::Round& round, const contest::Match& match) {
    return !revealed || schedule.round_of(round, match) < *revealed;
  };
  std::vector<contest::Round> visible;
  const auto note_round = [&](const contest::Round& round) {
    auto& matches = visible.emplace_back(contest::Round{round.stage, round.number, {}}).matches;
    std::ranges::copy_if(round.matches, std::back_inserter(matches),
                         std::bind_front(is_shown, std::cref(round)));
  };
  auto& summary = view.summary = store::summarise(results, note_round, is_shown);
  std::vector<MatchProgress> progress;
  std::vector<contest::Match> begun;
  for (const auto& round : visible) {
    const auto part = part_of(round, summary.setup, schedule);
    for (const auto& match : round.matches) {
      if (const auto& ids = match.entrants; ids.size() == 2)
        view.meetings[{ids[0], ids[1]}].matches.push_back(match);
      auto& played = progress.emplace_back(match);
      results.for_each_game(match, false, [&](const store::StoredGame& game) {
        add_game(game, part, view);
        played.add(game);
        if (!revealed && game.slot.number == match.number_of(0)) begun.push_back(match);
      });
    }
  }
  if (!revealed) view.forecasts = forecasts_of(summary, progress);
  rank_unfinished_stage(view);
  Json board = {{"board", views::board_json(summary, view.averages)},
                {"spotlight", spotlight_of(view, std::move(begun))}};
  view.revision = hex(hash_of_bytes(json_line(board) + summary.digest)).substr(0, 16);
  board["revision"] = view.revision;
  view.board = shared(views::json_text(board, views::JsonStyle::in_page));
  view.standings = shared(json_line(standings_of(summary)));
  return view;
}

std::shared_mutex& ResultsReader::closing(const std::filesystem::path& file) {
  static std::mutex mutex;
  static std::map<std::filesystem::path, std::shared_mutex> by_file;
  const std::scoped_lock lock(mutex);
  return by_file[file];
}

}  // namespace arena::server
