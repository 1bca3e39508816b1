#include "engine/sim/heat.hpp"

#include "engine/sim/game_loop.hpp"

namespace arena::sim {

Hash GameRecord::hash() const {
  Hasher hasher("game");
  hasher.hash(moves_hash).number(turns).number(offenders());
  for (int seat = 0; seat < seat_count; ++seat) {
    hasher.number(scores[seat]).number(static_cast<std::int64_t>(results[seat]));
  }
  return hasher.finish();
}

arena_seats GameRecord::offenders() const {
  arena_seats seats = 0;
  for (int seat = 0; seat < seat_count; ++seat) {
    if (faults[seat]) seats |= ARENA_SEAT(seat);
  }
  return seats;
}

std::vector<GameRecord> play_heat(const plugin::Rules& rules, std::span<const Fixture> fixtures,
                                  Recording recording, const Progress& progress,
                                  const EndingListener& on_ending) {
  return GameLoop<Player>(rules, fixtures, recording).play(progress, on_ending);
}

}  // namespace arena::sim
