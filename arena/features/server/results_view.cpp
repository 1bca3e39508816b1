#include "features/server/results_view.hpp"

#include <algorithm>

#include "views/pages/board.hpp"
#include "views/standings.hpp"
#include "views/tally.hpp"

namespace arena::server {
namespace {

constexpr std::size_t max_featured_games = 8;

void add_game(const store::Setup& setup, const store::StoredGame& game, Meeting& meeting) {
  meeting.has_moves = game.has_moves;
  meeting.tally.add(game.slot, game.record);
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    const auto& fault = game.record.faults[seat];
    auto& first = meeting.first_forfeits[game.slot.member_at(seat)];
    if (fault && !first)
      first = store::finding_of(setup.field[game.slot.entrant_at(seat)].name, *fault);
  }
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
  std::erase_if(matches, [&](const contest::Match& match) {
    const auto& meeting = view.meetings.at(match.entrants);
    return !meeting.has_moves || meeting.tally.games() < meeting.index_of(match.end);
  });
  std::ranges::stable_sort(matches, {}, [&](const contest::Match& match) {
    return ranks[match.entrants[0]] + ranks[match.entrants[1]];
  });
  matches.resize(std::min(matches.size(), max_featured_games));
  Json games = Json::array();
  for (const auto& match : matches) {
    games.push_back({{"bot", field[match.entrants[0]].name},
                     {"against", field[match.entrants[1]].name},
                     {"game", view.meetings.at(match.entrants).index_of(match.begin) + 1}});
  }
  return games;
}

Json standings_of(const store::Summary& summary) {
  Json rows = Json::array();
  for (const auto& standing : summary.standings) {
    auto& row = rows.emplace_back(Json{{"rank", standing.rank}});
    row.update(views::tally_json(standing.name, standing.tally));
    row["rating"] = views::rounded_for_output(standing.rating.value);
  }
  return {{"standings", rows},
          {"rating_unit", views::rating_unit(summary)},
          {"games", summary.games},
          {"digest", summary.digest}};
}

}  // namespace

std::uint32_t Meeting::index_of(std::uint32_t number) const {
  std::uint32_t index = 0;
  for (const auto& match : matches) {
    if (number < match.begin) break;
    index += std::min(number - match.begin, match.games() - (number < match.end ? 1 : 0));
  }
  return index;
}

std::optional<std::uint32_t> Meeting::number_of(std::int64_t index) const {
  for (const auto& match : matches) {
    if (index < match.games()) return match.number_of(static_cast<std::uint32_t>(index));
    index -= match.games();
  }
  return std::nullopt;
}

ResultsView view_of(const store::Results& results, std::shared_ptr<const plugin::Rules> rules,
                    const store::MatchFilter& shown, const store::MatchFilter& featured) {
  ResultsView view;
  view.file = results.path();
  view.rules = std::move(rules);
  std::vector<contest::Match> candidates;
  const auto note_matches = [&](const contest::Round& round) {
    for (const auto& match : round.matches) {
      if (shown && !shown(round, match)) continue;
      view.meetings[match.entrants].matches.push_back(match);
      if (!featured || featured(round, match)) candidates.push_back(match);
    }
  };
  auto& summary = view.summary = store::summarise(results, note_matches, shown);
  for (auto& item : view.meetings) {
    for (const auto& match : item.second.matches) {
      results.for_each_game(match, false, [&](const store::StoredGame& game) {
        add_game(summary.setup, game, item.second);
      });
    }
  }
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
