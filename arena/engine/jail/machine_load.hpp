// Measures whether other programs kept the machine busy while a bot ran.
#pragma once

#include <istream>
#include <map>
#include <set>
#include <vector>

#include "base/quantity.hpp"

namespace arena::jail {

// The kernel counts CPU time in steps of 10 ms, so a shorter measurement would be too inexact.
constexpr Duration min_load_measurement = std::chrono::milliseconds(100);

// The time that one core has been in use since the machine started.
struct CoreTime {
  Duration busy{};
  Duration stolen{};  // by other virtual machines
};

// The key is the core's number.
using CoreTimes = std::map<int, CoreTime>;
using CoreGroup = std::set<int>;

// Parses the format of /proc/stat. Inside a container, that file still covers the whole machine.
CoreTimes read_core_times(std::istream& stat);
CoreTimes core_times_now();

// Returns the cores that the arena may use, as one group. If this thread is pinned to a core, it
// also returns each group of cores that shares a cache with that core.
std::vector<CoreGroup> nearby_cores();

// Returns true if other programs used at most a quarter of one core, or a tenth of the cores if
// that is more. This must hold for the whole machine and for each group. `own` is the CPU time that
// the caller and its workers used, which is subtracted in every group.
bool was_quiet(const CoreTimes& before, const CoreTimes& after, Duration own,
               std::vector<CoreGroup> groups);

// Measures the load, which takes `min_load_measurement`.
bool is_quiet_now();

}  // namespace arena::jail
