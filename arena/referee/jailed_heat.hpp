#pragma once

#include <optional>
#include <span>
#include <vector>

#include "contest/schedule.hpp"
#include "contest/seed.hpp"
#include "referee/contestant.hpp"
#include "sim/heat.hpp"

namespace arena::referee {

// All that decides the games of a match or contest, and what is kept of them.
struct Terms {
  const plugin::Rules& rules;
  contest::Seed seed;
  contest::Limits limits;
  sim::Recording recording;
  std::span<const Contestant> contestants;

  contest::GameIdentity identity(const contest::Slot& slot) const {
    return {contestants[slot.pair[0]].name, contestants[slot.pair[1]].name, slot.number};
  }
};

struct PlayedGame {
  contest::Slot slot;
  sim::GameRecord record;
};

struct HeatOutcome {
  std::vector<PlayedGame> games;
  // Instead of the games: a contestant that played differently in a shared worker than alone.
  std::optional<std::uint32_t> caught_sharing;
};

// Plays the games in jails, with the results that solo play would give. A shared worker never
// convicts, one game of each shared worker is retraced, and a timeout is tried once more.
HeatOutcome play_jailed_heat(sandbox::Launcher& launcher, const Terms& terms,
                             std::span<const contest::Slot> slots, const sim::Progress& progress);

}  // namespace arena::referee
