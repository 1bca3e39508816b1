// Searches against its nearest rival, and assumes that this one sees each of its moves. The other
// riders are taken to stand still.
#include <cstdlib>

#include "cycles/map.hpp"

namespace cycles {
namespace {

class Expert {
 public:
  static constexpr const char* summary =
      "Fights for the squares that it can reach before the others";
  static constexpr int max_seats = CYCLES_MAX_SEATS;

  static arena::Move choose(arena::Turn& turn) {
    Map map(turn);
    const auto distance = [&](int square) {
      return std::abs(square / Map::width - map.riders[0] / Map::width) +
             std::abs(square % Map::width - map.riders[0] % Map::width);
    };
    std::stable_sort(map.riders.begin() + 1, map.riders.end(),
                     [&](int one, int other) { return distance(one) < distance(other); });
    return map.best_move(turn, [&](int square) {
      return worst_after(map, square, turns_ahead, -unbounded) -
             (map.is_contested(square) ? 300 : 0);
    });
  }

 private:
  static constexpr int turns_ahead = 2;
  static constexpr int unbounded = 100'000;

  // Returns the value of riding to that square, after the rival's best answer. It stops as soon as
  // that is no more than `floor`.
  static int worst_after(Map& map, int square, int turns, int floor) {
    const auto before = map.riders;
    map.is_free[square] = false;
    map.riders[0] = square;
    int worst = map.exits_of(before[1]) == 0 ? value_of(map) : unbounded;
    for (const int step : Map::steps) {
      const int answer = before[1] + step;
      if (!map.is_free[answer] || worst <= floor) continue;
      map.is_free[answer] = false;
      map.riders[1] = answer;
      worst = std::min(worst, turns > 1 ? best_of(map, turns - 1) : value_of(map));
      map.is_free[answer] = true;
    }
    map.is_free[square] = true;
    map.riders = before;
    return worst;
  }

  static int best_of(Map& map, int turns) {
    int best = -unbounded / 2;
    for (const int step : Map::steps) {
      const int square = map.riders[0] + step;
      if (map.is_free[square]) best = std::max(best, worst_after(map, square, turns, best));
    }
    return best;
  }

  static int value_of(const Map& map) {
    const auto sizes = map.territories(map.riders);
    return static_cast<int>(map.riders.size() - 1) * sizes[0] - sizes[1];
  }
};

}  // namespace
}  // namespace cycles

ARENA_BOT_CLASS(cycles::Expert, "cycles")
