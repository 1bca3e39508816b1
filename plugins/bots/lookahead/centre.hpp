// The one hunch that the bots have about a game: on a board, the centre is best.
#pragma once

#include <algorithm>
#include <arena/bot.hpp>
#include <cstdint>
#include <utility>
#include <vector>

namespace lookahead {

// The rules do not say where a move lands, so this guesses: if there are as many moves as cells or
// as columns, then those are the moves.
inline bool moves_are_places(const arena_shape& shape) {
  return shape.move_count == shape.grid_rows * shape.grid_columns ||
         shape.move_count == shape.grid_columns;
}

// Grows with the distance from the centre. 0 for a move that is no place.
inline int remoteness(arena::Move move, const arena_shape& shape) {
  if (!moves_are_places(shape)) return 0;
  const int rows = shape.move_count / shape.grid_columns;
  const int down = 2 * (move / shape.grid_columns) - (rows - 1);
  const int across = 2 * (move % shape.grid_columns) - (shape.grid_columns - 1);
  return down * down + across * across;
}

// The legal moves from the centre outwards. Equals are in random order, so that games vary.
inline std::vector<arena::Move> centre_first(arena::Turn& turn) {
  std::vector<std::pair<std::int64_t, arena::Move>> ranked;
  for (const arena::Move move : turn.legal()) {
    const std::int64_t distance = remoteness(move, *turn.raw()->shape);
    ranked.emplace_back(distance << 32 | turn.random().below(INT32_MAX), move);
  }
  std::ranges::sort(ranked);
  std::vector<arena::Move> moves(ranked.size());
  std::ranges::transform(ranked, moves.begin(), [](const auto& pair) { return pair.second; });
  return moves;
}

}  // namespace lookahead
