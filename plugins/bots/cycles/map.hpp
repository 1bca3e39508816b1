// What the house bots for light cycles share.
#pragma once

#include <arena/games/cycles.h>

#include <algorithm>
#include <arena/bot.hpp>
#include <array>
#include <vector>

namespace cycles {

// The squares are numbered by rows, with a border of walls, so that no step leaves the array.
class Map {
 public:
  static constexpr int width = CYCLES_MAX_SIZE + 2;
  static constexpr std::array<int, 4> steps = {-width, 1, width, -1};

  explicit Map(arena::Turn& turn) {
    const auto& position = turn.view<cycles_position>();
    for (int row = 0; row < position.size; ++row) {
      for (int column = 0; column < position.size; ++column)
        is_free[square_at(row, column)] = cycles_is_free(&position, row, column) != 0;
    }
    for (int step = 0; step < position.seats; ++step) {
      const auto& rider = position.riders[(turn.seat() + step) % position.seats];
      if (rider.crashed_in == 0) riders.push_back(square_at(rider.row, rider.column));
    }
  }

  int exits_of(int square) const {
    return static_cast<int>(std::count_if(steps.begin(), steps.end(),
                                          [&](int step) { return is_free[square + step]; }));
  }

  // Returns true if another rider could enter that square in this turn.
  bool is_contested(int square) const {
    return std::any_of(riders.begin() + 1, riders.end(), [&](int rider) {
      return std::count(steps.begin(), steps.end(), square - rider) > 0;
    });
  }

  // Counts, for each of the riders at these squares, the squares that it would reach first. A
  // square counts more if it has more exits, because a dead end cannot be left again.
  std::array<int, CYCLES_MAX_SEATS> territories(const std::vector<int>& starts) const {
    constexpr int shared = CYCLES_MAX_SEATS;
    std::array<std::int16_t, width * width> arrivals{};
    std::array<std::int8_t, width * width> owners{};
    std::array<int, CYCLES_MAX_SEATS> sizes{};
    auto queue = starts;
    for (std::size_t rider = 0; rider < starts.size(); ++rider) {
      arrivals[starts[rider]] = 1;
      owners[starts[rider]] = static_cast<std::int8_t>(rider);
    }
    for (std::size_t index = 0; index < queue.size(); ++index) {
      const int square = queue[index];
      for (const int step : steps) {
        const int next = square + step;
        if (!is_free[next]) continue;
        if (owners[square] != shared) ++sizes[owners[square]];
        if (arrivals[next] == 0) {
          arrivals[next] = static_cast<std::int16_t>(arrivals[square] + 1);
          owners[next] = owners[square];
          queue.push_back(next);
        } else if (arrivals[next] == arrivals[square] + 1 && owners[next] != owners[square]) {
          owners[next] = shared;
        }
      }
    }
    return sizes;
  }

  // Returns the move with the highest `worth(square)`, among those to a free square.
  template <class Worth>
  arena::Move best_move(arena::Turn& turn, Worth worth) {
    std::pair<double, arena::Move> best(-1e18, 0);
    for (arena::Move move = 0; move < 4; ++move) {
      const int square = riders[0] + steps[move];
      if (is_free[square]) best = std::max(best, {worth(square) + turn.random().fraction(), move});
    }
    return best.second;
  }

  std::array<bool, width * width> is_free{};
  std::vector<int> riders;  // the squares of those that still ride, the bot's own first

 private:
  static int square_at(int row, int column) { return (row + 1) * width + column + 1; }
};

}  // namespace cycles
