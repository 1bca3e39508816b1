#pragma once

#include <span>
#include <vector>

#include "base/quantity.hpp"
#include "contest/schedule.hpp"

namespace arena::serve {

// The missing games to play next: about `budget` of them by what each entrant `costs` a game, and
// at least `fewest`. Each pair gets as much time as any other, so slow bots hold up only
// themselves. `missing` and the result are in the order of their slots.
std::vector<contest::Slot> next_batch(std::span<const contest::Slot> missing,
                                      std::span<const Duration> costs, Duration budget,
                                      std::size_t fewest);

}  // namespace arena::serve
