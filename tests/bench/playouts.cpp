// Random games of connect4, as a searching bot plays them.
#include <arena/random.h>
#include <fmt/core.h>

#include <cstring>

#include "bench/bench.hpp"
#include "engine/plugin/assignment.hpp"
#include "engine/plugin/rules.hpp"

namespace arena::bench {
namespace {

constexpr int playouts = 500'000;
constexpr arena_random playout_seed = {{1, 2, 3, 4}};

// Both ways of playing draw the same numbers, so they must come to the same totals.
struct Totals {
  std::int64_t moves = 0;
  std::int64_t first_players_score = 0;

  bool operator==(const Totals&) const = default;
};

// Seven bits a column, of which the top one stays empty (John Tromp's layout).
bool has_four(std::uint64_t discs) {
  const auto along = [discs](int step) {
    const auto pairs = discs & discs >> step;
    return pairs & pairs >> 2 * step;
  };
  return (along(1) | along(6) | along(7) | along(8)) != 0;
}

Totals play_bitboards() {
  Totals totals;
  auto stream = playout_seed;
  for (int game = 0; game < playouts; ++game) {
    std::uint64_t all = 0;
    std::uint64_t last_movers = 0;
    for (int played = 0; played < 42; ++played) {
      std::array<int, 7> open;
      int count = 0;
      for (int column = 0; column < 7; ++column) {
        open[count] = column;
        count += static_cast<int>(~all >> (7 * column + 5) & 1);
      }
      all |= all + (std::uint64_t{1} << 7 * open[arena_random_next_below(&stream, count)]);
      last_movers ^= all;
      ++totals.moves;
      if (!has_four(last_movers)) continue;
      totals.first_players_score += played % 2 == 0 ? 1 : -1;
      break;
    }
  }
  return totals;
}

Totals play_through_abi(const plugin::Rules& rules) {
  Totals totals;
  auto stream = playout_seed;
  const auto& table = rules.table();
  auto state = rules.first_state();
  for (int game = 0; game < playouts; ++game) {
    std::memcpy(state.data(), rules.first_state().data(), state.size());
    for (auto to_act = table.to_act(state.data()); to_act != ARENA_GAME_OVER; ++totals.moves) {
      const int seat = to_act == ARENA_SEAT(0) ? 0 : 1;
      std::array<arena_move, 7> legal;
      const int count = table.legal_moves(state.data(), seat, legal.data());
      plugin::BySeat<arena_move> moves = {ARENA_NO_MOVE, ARENA_NO_MOVE};
      moves[seat] = legal[arena_random_next_below(&stream, count)];
      to_act = table.apply(state.data(), moves.data());
    }
    plugin::BySeat<arena_score> scores(2);
    table.scores(state.data(), scores.data());
    totals.first_players_score += scores[0];
  }
  return totals;
}

}  // namespace

void time_playouts() {
  const CoreLimit one(1);
  const auto game = std::make_shared<const plugin::Game>(build_dir / "lib/arena/games/connect4.so");
  const plugin::Rules rules(game, plugin::assign(game->parameters(), {}, {}));
  std::vector<double> bare_times;
  std::vector<double> ratios;
  while (ratios.size() < 9) {
    Totals bare;
    Totals through_abi;
    bare_times.push_back(seconds_for([&] { bare = play_bitboards(); }));
    ratios.push_back(seconds_for([&] { through_abi = play_through_abi(rules); }) /
                     bare_times.back());
    if (bare != through_abi) throw std::runtime_error("the two loops played different games");
  }
  const double bare_time = 1e9 * median(bare_times) / playouts;
  fmt::print(
      "Random games of connect4 through the game's ABI\n"
      "  {:.0f} ns a game: {:.2f} x a bare bitboard loop ({:.0f} ns)\n",
      median(ratios) * bare_time, median(ratios), bare_time);
}

}  // namespace arena::bench
