#include "features/server/results_view.hpp"

#include <algorithm>

#include "engine/runner/record.hpp"
#include "views/pages/board.hpp"
#include "views/standings.hpp"
#include "views/tally.hpp"

namespace arena::server {
namespace {

constexpr std::size_t max_featured_games = 8;

// An entrant with several seats counts with one of them, so that each game is listed once.
void add_game(const store::StoredGame& game, ResultsView& view) {
  contest::for_each_meeting(game.slot, [&](contest::Pair pair, contest::SeatPair seats) {
    if (seats[0] != runner::telling_seat_of(pair[0], game) ||
        seats[1] != runner::telling_seat_of(pair[1], game)) {
      return;
    }
    auto& meeting = view.meetings[pair];
    meeting.has_moves = game.has_moves;
    meeting.tally.add(game.record, seats, contest::Repetition::first);
    for (const int side : {0, 1}) {
      const auto tally = contest::tally_against(game.record, seats[side], seats[1 - side]);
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

// Ranks by the average per game. By totals, a team would drop to the bottom after each upload,
// until its games had been played.
void rank_by_average(store::Summary& summary) {
  auto& standings = summary.standings;
  const auto average = [&](const store::Standing& one) {
    const auto games = static_cast<double>(one.tally.games());
    return games > 0 ? static_cast<double>(one.tally.merit(summary.setup.game.ranking)) / games
                     : -HUGE_VAL;
  };
  std::ranges::stable_sort(standings, std::greater(), average);
  for (std::size_t index = 0; index < standings.size(); ++index) {
    auto& one = standings[index];
    const bool is_tied = index > 0 && average(one) == average(standings[index - 1]);
    one.rank = is_tied ? standings[index - 1].rank : static_cast<int>(index + 1);
    one.best_rank = std::min(one.best_rank, one.rank);
    one.worst_rank = std::max(one.worst_rank, one.rank);
    one.ahead_of_next = false;
    one.more_games.reset();
  }
}

// Chooses games for the projector: one from each match between the best entrants.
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
    const auto last =
        meeting->second.index_of({match.entrants, match.number_of(match.games() - 1)});
    // A pair's games are played in order, so its last one shows that all are there.
    if (!first || (match.entrants.size() == 2 && meeting->second.tally.games() <= last)) continue;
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
                    const store::MatchFilter& shown, const store::MatchFilter& featured) {
  ResultsView view;
  view.file = results.path();
  view.rules = std::move(rules);
  std::vector<contest::Match> visible;
  std::vector<contest::Match> candidates;
  const auto note_matches = [&](const contest::Round& round) {
    for (const auto& match : round.matches) {
      if (shown && !shown(round, match)) continue;
      visible.push_back(match);
      if (const auto& ids = match.entrants; ids.size() == 2)
        view.meetings[{ids[0], ids[1]}].matches.push_back(match);
      if (!featured || featured(round, match)) candidates.push_back(match);
    }
  };
  auto& summary = view.summary = store::summarise(results, note_matches, shown);
  for (const auto& match : visible)
    results.for_each_game(match, false,
                          [&](const store::StoredGame& game) { add_game(game, view); });
  if (!shown && summary.missing > 0) rank_by_average(summary);
  const Json board = {{"board", views::board_json(summary)},
                      {"spotlight", spotlight_of(view, std::move(candidates))}};
  view.board = shared(views::json_text(board, views::JsonStyle::in_page));
  view.standings = shared(json_line(standings_of(summary)));
  view.revision = hex(hash_of_bytes(*view.board + summary.digest)).substr(0, 16);
  return view;
}

std::shared_mutex& ResultsReader::closing(const std::filesystem::path& file) {
  static std::mutex mutex;
  static std::map<std::filesystem::path, std::shared_mutex> by_file;
  const std::scoped_lock lock(mutex);
  return by_file[file];
}

}  // namespace arena::server
