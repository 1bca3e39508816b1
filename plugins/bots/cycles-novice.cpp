#include "cycles/map.hpp"

namespace cycles {
namespace {

struct Novice {
  static constexpr const char* summary =
      "Rides straight on until it must turn, and sees one square ahead";
  static constexpr int max_seats = CYCLES_MAX_SEATS;

  static arena::Move choose(arena::Turn& turn) {
    Map map(turn);
    const int ahead =
        map.riders[0] + Map::steps[turn.view<cycles_position>().riders[turn.seat()].heading];
    return map.best_move(turn, [&](int square) { return square == ahead ? 1 : 0; });
  }
};

}  // namespace
}  // namespace cycles

ARENA_BOT_CLASS(cycles::Novice, "cycles")
