#include "cycles/map.hpp"

namespace cycles {
namespace {

struct Regular {
  static constexpr const char* summary =
      "Keeps to the largest free area, and fills it along the walls";
  static constexpr int max_seats = CYCLES_MAX_SEATS;

  static arena::Move choose(arena::Turn& turn) {
    Map map(turn);
    return map.best_move(turn, [&](int square) {
      map.is_free[square] = false;
      const int room = map.territories({square})[0];
      map.is_free[square] = true;
      return room / (map.is_contested(square) ? 2 : 1);
    });
  }
};

}  // namespace
}  // namespace cycles

ARENA_BOT_CLASS(cycles::Regular, "cycles")
