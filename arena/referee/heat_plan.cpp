#include "referee/heat_plan.hpp"

#include <algorithm>

namespace arena::referee {
namespace {

constexpr int most_workers = 24;
// Results are kept heat by heat, so this is about what an interruption can lose.
constexpr Duration longest_heat = std::chrono::seconds(2);
constexpr int safety_factor = 3;

bool fits_one_worker(const Appetite& appetite, std::int64_t lanes, const contest::Limits& limits) {
  const auto padded = lanes * safety_factor;
  return appetite.slowest_move * padded <= limits.move_time &&
         appetite.cpu_time * padded <= limits.game_time &&
         appetite.memory * padded <= limits.memory;
}

std::size_t heat_size(std::span<const contest::Slot> slots, std::span<const Contestant> contestants,
                      const contest::Limits& limits) {
  std::map<std::uint32_t, std::int64_t> lanes;
  int workers = 0;
  Duration cpu_time{};
  std::uint64_t memory = 0;
  const auto takes = [&](std::uint32_t entrant) {
    const auto& appetite = contestants[entrant].appetite;
    if (!appetite) return false;
    const bool joins_a_worker = ++lanes[entrant] > 1 && appetite->can_share();
    workers += joins_a_worker ? 0 : 1;
    cpu_time += appetite->cpu_time;
    memory += appetite->memory;
    return (!joins_a_worker || fits_one_worker(*appetite, lanes[entrant], limits)) &&
           workers <= most_workers && cpu_time <= longest_heat && memory <= 2 * limits.memory;
  };
  std::size_t size = 0;
  while (size < slots.size() && takes(slots[size].pair[0]) && takes(slots[size].pair[1])) ++size;
  return std::max<std::size_t>(size, 1);
}

}  // namespace

std::vector<contest::Slot> in_heat_order(std::span<const contest::Slot> slots) {
  std::vector ordered(slots.begin(), slots.end());
  std::ranges::stable_sort(ordered, {}, [](const contest::Slot& slot) {
    constexpr int group = most_workers / 2;
    return std::pair(slot.pair[0] / group, slot.pair[1] / group);
  });
  return ordered;
}

HeatPlan plan_heat(std::span<const contest::Slot> slots, std::span<const Contestant> contestants,
                   const contest::Limits& limits) {
  const auto taken = slots.first(heat_size(slots, contestants, limits));
  HeatPlan plan{{taken.begin(), taken.end()}};
  for (const auto& slot : taken) {
    for (const auto entrant : slot.pair) {
      const auto& appetite = contestants[entrant].appetite;
      if (appetite && appetite->can_share()) ++plan.shared_lanes[entrant];
    }
  }
  std::erase_if(plan.shared_lanes, [](const auto& worker) { return worker.second == 1; });
  return plan;
}

}  // namespace arena::referee
