#pragma once

#include <map>
#include <span>

#include "contest/schedule.hpp"
#include "referee/contestant.hpp"

namespace arena::referee {

struct HeatPlan {
  std::vector<contest::Slot> slots;
  // The contestants whose games share one worker, and how many those are.
  std::map<std::uint32_t, sim::Lane> shared_lanes{};
};

// Puts the games among a few entrants next to each other, so that a round robin with few games a
// pair still gives each worker many lanes.
std::vector<contest::Slot> in_heat_order(std::span<const contest::Slot> slots);

// Takes the first of `slots`: at least one, and few enough that no shared worker should come near a
// limit. A wrong guess costs time, and never changes a result.
HeatPlan plan_heat(std::span<const contest::Slot> slots, std::span<const Contestant> contestants,
                   const contest::Limits& limits);

}  // namespace arena::referee
