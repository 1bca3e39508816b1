// Whether other programs were at work while a bot ran.
#pragma once

#include <istream>
#include <map>
#include <set>
#include <vector>

#include "base/quantity.hpp"

namespace arena::jail {

// The kernel counts in hundredths of a second, so a shorter time cannot be judged.
constexpr Duration shortest_load_measurement = std::chrono::milliseconds(100);

// Since the machine started.
struct CoreTime {
  Duration busy{};
  Duration stolen{};  // by other virtual machines
};

// By the cores' numbers.
using CoreTimes = std::map<int, CoreTime>;
using CoreGroup = std::set<int>;

// Reads the format of /proc/stat. In a container, that file still counts the whole machine.
CoreTimes read_core_times(std::istream& stat);
CoreTimes core_times_now();

// The cores that the arena may use. For a thread that keeps to one core, also each group of cores
// that shares a cache with that one.
std::vector<CoreGroup> nearby_cores();

// Quiet means that other programs used at most a quarter of a core, or a tenth of the cores if that
// is more: of the whole machine, and of each group. `own` is the CPU time that the measurer itself
// used meanwhile, in every group.
bool was_quiet(const CoreTimes& before, const CoreTimes& after, Duration own,
               std::vector<CoreGroup> groups);

// Takes the shortest time that can be judged.
bool is_quiet_now();

}  // namespace arena::jail
