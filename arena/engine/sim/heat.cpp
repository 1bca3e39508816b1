#include "engine/sim/heat.hpp"

#include "engine/sim/game_loop.hpp"

namespace arena::sim {

Hash GameRecord::hash() const {
  Hasher hasher("game");
  hasher.hash(moves_hash).number(turns).number(offenders());
  for (int seat = 0; seat < seats(); ++seat) {
    hasher.number(scores[seat]).number(static_cast<std::int64_t>(results[seat]));
    if (faults[seat] && faults[seat]->exit_turn) hasher.number(*faults[seat]->exit_turn);
  }
  return hasher.finish();
}

arena_seats GameRecord::offenders() const {
  arena_seats found = 0;
  for (int seat = 0; seat < seats(); ++seat) {
    if (faults[seat]) found |= ARENA_SEAT(seat);
  }
  return found;
}

Result GameRecord::result_against(int seat, int other) const {
  if (seats() == 2) return results[seat];
  if (faults[seat] || faults[other]) return faults[seat] ? Result::loss : Result::win;
  return result_of(std::array{scores[seat], scores[other]}, 0);
}

std::vector<GameRecord> play_heat(const plugin::Rules& rules, std::span<const Fixture> fixtures,
                                  Recording recording, const Progress& progress,
                                  const EndingListener& on_ending) {
  return GameLoop<Player>(rules, fixtures, recording).play(progress, on_ending);
}

}  // namespace arena::sim
