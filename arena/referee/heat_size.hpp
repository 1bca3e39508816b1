#pragma once

#include <span>

#include "contest/schedule.hpp"
#include "referee/contestant.hpp"

namespace arena::referee {

// How many of the first `slots` to play as one heat: at least one, and few enough that no shared
// worker should come near a limit. A wrong guess costs time, and never changes a result.
std::size_t heat_size(std::span<const contest::Slot> slots, std::span<const Contestant> contestants,
                      const contest::Limits& limits);

}  // namespace arena::referee
