#include "engine/jail/machine_load.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <thread>

#include "base/jobs.hpp"

namespace arena::jail {
namespace {

cpu_set_t own_affinity() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return cores;
}

// This is read at start-up, before any job pins its thread to one core.
const cpu_set_t affinity_at_start = own_affinity();

// Parses a list such as "0-3,8".
CoreGroup read_core_list(std::istream& list) {
  CoreGroup cores;
  for (int first = 0; list >> first; list.ignore()) {
    int last = first;
    if (list.peek() == '-') list.ignore() >> last;
    for (int core = first; core <= last; ++core) cores.insert(core);
  }
  return cores;
}

CoreTime time_used(const CoreTimes& before, const CoreTimes& after, const CoreGroup& group) {
  CoreTime used;
  for (const int core : group) {
    if (!before.contains(core) || !after.contains(core)) continue;
    used.busy += after.at(core).busy - before.at(core).busy;
    used.stolen += after.at(core).stolen - before.at(core).stolen;
  }
  return used;
}

}  // namespace

CoreTimes read_core_times(std::istream& stat) {
  const Duration tick = Duration(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK);
  CoreTimes times;
  for (std::string line; std::getline(stat, line) && line.starts_with("cpu");) {
    if (line.starts_with("cpu ")) continue;  // the total of all cores
    std::istringstream fields(line.substr(3));
    int core = 0;
    std::int64_t user = 0, nice = 0, system = 0, idle = 0, disk = 0, irq = 0, soft = 0, steal = 0;
    fields >> core >> user >> nice >> system >> idle >> disk >> irq >> soft >> steal;
    // `nice` counts too: a program with a low priority uses the CPU caches as much as any other.
    times[core] = {tick * (user + nice + system + irq + soft), tick * steal};
  }
  return times;
}

CoreTimes core_times_now() {
  std::ifstream stat("/proc/stat");
  return read_core_times(stat);
}

std::vector<CoreGroup> nearby_cores() {
  std::vector<CoreGroup> groups(1);
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &affinity_at_start)) groups.front().insert(core);
  }
  if (core_count() > 1) return groups;
  const int own = sched_getcpu();
  groups.push_back({own});
  for (int cache = 0;; ++cache) {
    std::ifstream list(
        fmt::format("/sys/devices/system/cpu/cpu{}/cache/index{}/shared_cpu_list", own, cache));
    if (!list) return groups;
    groups.push_back(read_core_list(list));
  }
}

bool was_quiet(const CoreTimes& before, const CoreTimes& after, Duration own,
               std::vector<CoreGroup> groups) {
  auto& all = groups.emplace_back();
  for (const auto& [core, time] : after) all.insert(core);
  // Some sandboxes hide the counters or leave them at 0. Then the load is unknown.
  if (all.empty() || time_used(before, after, all).busy < own / 2 - min_load_measurement / 4) {
    return false;
  }
  // This is not the elapsed time, because under a CPU quota all programs are stopped for much of
  // that.
  const Duration one_core = std::max(own, min_load_measurement);
  return std::ranges::all_of(groups, [&](const CoreGroup& group) {
    const auto [busy, stolen] = time_used(before, after, group);
    const Duration others = std::max(busy - own, Duration()) + stolen;
    return others <= std::max(one_core / 4, one_core * std::ssize(group) / 10);
  });
}

bool is_quiet_now() {
  const auto before = core_times_now();
  std::this_thread::sleep_for(min_load_measurement);
  return was_quiet(before, core_times_now(), {}, nearby_cores());
}

}  // namespace arena::jail
