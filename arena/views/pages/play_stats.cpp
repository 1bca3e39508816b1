#include "views/pages/play_stats.hpp"

#include <algorithm>
#include <cmath>

#include "base/jobs.hpp"
#include "base/room.hpp"

namespace arena::views {
namespace {

// Only the most frequent moves get a bar in the chart. The others are counted together.
constexpr std::size_t max_charted_moves = 12;
constexpr std::size_t max_games_in_batch = 4096;
constexpr std::size_t max_move_bytes_in_batch = 64 * mebibyte;

sim::BySeat<PlayStats> stats_of(const store::GamePlace& place, const store::StoredGame& game,
                                const runner::Replayer* replayer) {
  sim::BySeat<PlayStats> seats(game.slot.seats());
  for (int seat = 0; seat < game.slot.seats(); ++seat) {
    seats[seat].seconds = seconds_in(game.cpu_times[seat]);
  }
  if (replayer == nullptr || !game.has_moves) return seats;
  if (!replayer->rules().counts_rounds()) {
    replayer->replay(
        place, game,
        [&](const auto& /*position*/, const sim::Moves& effects, const auto& /*choices*/) {
          for (int seat = 0; seat < game.slot.seats(); ++seat) {
            if (effects[seat] != ARENA_NO_MOVE) ++seats[seat].moves[effects[seat]];
          }
        });
    return seats;
  }
  // In a game of rounds the simulator counts the moves, which is far faster than a callback.
  auto rounds = replayer->replay(place, game, {}).rounds.value();
  for (int seat = 0; seat < game.slot.seats(); ++seat) {
    const auto counts = std::exchange(rounds[seat].moves, {});
    seats[seat].rounds = rounds[seat];
    for (sim::Move move = 0; move < std::ssize(counts); ++move) {
      if (counts[move] > 0) seats[seat].moves[move] = counts[move];
    }
  }
  return seats;
}

}  // namespace

void PlayStats::add(const PlayStats& more) {
  seconds += more.seconds;
  rounds.add(more.rounds);
  for (const auto& [move, count] : more.moves) moves[move] += count;
}

Json PlayStats::json(std::set<sim::Move>& named) const {
  std::vector<std::pair<sim::Move, std::int64_t>> charted(moves.begin(), moves.end());
  std::ranges::stable_sort(charted, std::greater(), [](const auto& move) { return move.second; });
  std::int64_t others = 0;
  for (; charted.size() > max_charted_moves; charted.pop_back()) others += charted.back().second;
  auto counts = Json::array();
  for (const auto& [move, count] : charted) {
    counts.push_back(Json::array({move, count}));
    named.insert(move);
  }
  return Json::array(
      {Json::array({tally.wins, tally.draws, tally.losses, tally.forfeits, tally.score}),
       std::llround(1e6 * seconds),
       Json::array({rounds.won.count, rounds.drawn.count, rounds.lost.count}),
       Json::array(
           {rounds.won.longest_streak, rounds.drawn.longest_streak, rounds.lost.longest_streak}),
       counts, others});
}

void for_each_game_stats(const store::Results& results, const runner::Replayer* replayer,
                         const StatsVisitor& visit) {
  if (replayer != nullptr && replayer->rules().has(ARENA_ORDERS)) replayer = nullptr;
  std::vector<runner::ChosenGame> batch;
  std::size_t move_bytes = 0;
  // On a server, most of the free processes are set aside for games.
  const auto room = find_room();
  const auto threads = static_cast<int>(std::min(room.cores.free, 1 + room.processes.free / 16));
  const auto visit_batch = [&] {
    std::vector<sim::BySeat<PlayStats>> stats(batch.size());
    visit_in_parallel(
        batch.size(), move_bytes > 0 ? threads : 1, [&] { return replayer; },
        [&](const runner::Replayer* shared, std::size_t index) {
          stats[index] = stats_of(batch[index].place, batch[index].game, shared);
        });
    for (std::size_t index = 0; index < batch.size(); ++index) {
      visit(batch[index].place, batch[index].game, stats[index]);
    }
    batch.clear();
    move_bytes = 0;
  };
  store::for_each_game(results, replayer != nullptr, [&](const auto& place, auto& game) {
    move_bytes += game.record.moves.size();
    batch.push_back({place, std::move(game)});
    if (batch.size() == max_games_in_batch || move_bytes > max_move_bytes_in_batch) visit_batch();
  });
  visit_batch();
}

}  // namespace arena::views
