#pragma once

#include <functional>

#include "referee/jailed_heat.hpp"

namespace arena::referee {

// How the work is spread. It never changes a result.
struct Pace {
  int jobs = 1;
  int lanes = 16'384;  // the most games in a heat
};

// Unwinds a job whose games are no longer wanted.
struct Abandoned {};

// Plays the slots in heats, on `pace.jobs` threads. `keep` gets each heat's games as it ends, in no
// fixed order; it is called by one thread at a time, and so is `progress`.
//
// If a contestant is caught playing differently in a shared worker, play stops and its index is
// returned. Its games so far are then worthless: forget them, stop it sharing, and call again.
//
// Once it has had `enough`, it begins no further heat.
std::optional<std::uint32_t> play_games(const sandbox::Jail& jail, const Terms& terms,
                                        std::span<const contest::Slot> slots, Pace pace,
                                        const std::function<void(std::vector<PlayedGame>)>& keep,
                                        const sim::Progress& progress,
                                        const std::function<bool()>& enough = {});

}  // namespace arena::referee
