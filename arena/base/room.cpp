#include "base/room.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <sstream>
#include <vector>

#include "base/jobs.hpp"
#include "base/quantity.hpp"
#include "base/words.hpp"

namespace arena {
namespace {

namespace fs = std::filesystem;

// Version 1 of control groups writes "no limit" as a number above this.
constexpr std::int64_t no_limit = std::int64_t{1} << 60;
constexpr const char* raise_the_quota = "Raise that limit of the container or batch job";

std::string text_in(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

// Returns nothing for "max", for -1 and for an empty text.
std::optional<std::int64_t> amount_in(const std::string& text) {
  std::int64_t amount = 0;
  if (std::istringstream(text) >> amount && amount >= 0 && amount < no_limit) return amount;
  return std::nullopt;
}

// Returns the number that follows `key` at the start of a line.
std::optional<std::int64_t> amount_after(const std::string& key, const std::string& text) {
  const auto start = ("\n" + text).find("\n" + key);
  return start == std::string::npos ? std::nullopt : amount_in(text.substr(start + key.size()));
}

std::string mebibytes_text(std::int64_t bytes) { return size_text(bytes / mebibyte * mebibyte); }

void tighten(Allowance& allowance, Allowance other) {
  other.free = std::max<std::int64_t>(other.free, 0);
  if (other.free < allowance.free) allowance = std::move(other);
}

// In mountinfo, a space or a backslash in a path is a backslash and three octal digits.
fs::path unescaped_path(std::string text) {
  for (auto at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1)) {
    text.replace(at, 4, 1,
                 static_cast<char>(std::strtol(text.substr(at + 1, 3).c_str(), nullptr, 8)));
  }
  return text;
}

// Returns the folders of this process's groups and of their visible ancestors. Both versions of
// control groups can be mounted at once. See cgroups(7).
std::vector<fs::path> control_groups(const fs::path& root, const std::string& controller) {
  const auto names_it = [&](const std::string& list) {
    return std::ranges::count(split(list, ','), controller) > 0;
  };
  std::optional<fs::path> version_1, version_2;
  for (const auto& line : split(text_in(root / "proc/self/cgroup"), '\n')) {
    const auto fields = split(line, ':');
    if (fields.size() < 3) continue;
    const auto group = line.substr(fields[0].size() + fields[1].size() + 2);
    if (fields[1].empty()) version_2 = group;
    if (names_it(fields[1])) version_1 = group;
  }
  std::vector<fs::path> folders;
  for (const auto& line : split(text_in(root / "proc/self/mountinfo"), '\n')) {
    const bool is_version_1 = line.find(" - cgroup ") != std::string::npos;
    if (!is_version_1 && line.find(" - cgroup2 ") == std::string::npos) continue;
    const auto fields = split(line, ' ');
    const auto& group = is_version_1 ? version_1 : version_2;
    if (!group || fields.size() < 5 || (is_version_1 && !names_it(fields.back()))) continue;
    // A container mounts only the part of the tree that begins at its own group.
    const auto below_mount = group->lexically_relative(unescaped_path(fields[3]));
    if (below_mount.empty() || *below_mount.begin() == "..") continue;
    folders.push_back(root / unescaped_path(fields[4]).relative_path());
    for (const auto& name : below_mount) {
      if (name != ".") folders.push_back(folders.back() / name);
    }
  }
  return folders;
}

std::optional<std::int64_t> soft_limit(int resource) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur >= no_limit) return std::nullopt;
  return limit.rlim_cur;
}

std::vector<fs::path> numbered_files(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; file != end; file.increment(error)) {
    if (is_digits(file->path().filename().native())) files.push_back(file->path());
  }
  return files;
}

Allowance free_descriptors(const fs::path& root) {
  const auto limit = soft_limit(RLIMIT_NOFILE);
  if (!limit) return {};
  // One of the listed descriptors is the one that reads the list.
  const auto in_use = std::ssize(numbered_files(root / "proc/self/fd")) - 1;
  return {*limit - std::max<std::int64_t>(in_use, 0),
          fmt::format("`ulimit -n` is {}", grouped(*limit)), "Raise that limit"};
}

// The root of a user namespace is an ordinary user to the kernel.
bool is_real_root(const fs::path& root) {
  std::int64_t inside = 0, outside = 0;
  std::istringstream(text_in(root / "proc/self/uid_map")) >> inside >> outside;
  return getuid() == 0 && outside == 0;
}

std::int64_t threads_of_this_user(const fs::path& root, std::int64_t limit) {
  // Reading every process is slow, and makes no difference if all of them together are few.
  const auto load = text_in(root / "proc/loadavg");
  const auto all = amount_in(load.substr(load.find('/') + 1));
  if (all && *all < limit / 4) return *all;
  std::int64_t threads = 0;
  for (const auto& process : numbered_files(root / "proc")) {
    const auto status = text_in(process / "status");
    if (amount_after("Uid:", status) == getuid())
      threads += amount_after("Threads:", status).value_or(1);
  }
  return threads;
}

Allowance free_processes(const fs::path& root) {
  Allowance processes;
  if (const auto limit = soft_limit(RLIMIT_NPROC); limit && !is_real_root(root)) {
    tighten(processes, {*limit - threads_of_this_user(root, *limit),
                        fmt::format("`ulimit -u` is {}", grouped(*limit)),
                        "Raise that limit, or close other programs"});
  }
  for (const auto& group : control_groups(root, "pids")) {
    const auto limit = amount_in(text_in(group / "pids.max"));
    if (!limit) continue;
    tighten(processes,
            {*limit - amount_in(text_in(group / "pids.current")).value_or(0),
             fmt::format("the control group's pids.max is {}", grouped(*limit)), raise_the_quota});
  }
  return processes;
}

// The group's own total is no use, because it includes cached files that the kernel can drop.
std::int64_t memory_in_use(const fs::path& group) {
  const auto stat = text_in(group / "memory.stat");
  const auto amount = [&](const char* key) { return amount_after(key, stat).value_or(0); };
  if (amount_after("total_rss ", stat)) return amount("total_rss ") + amount("total_shmem ");
  return amount("anon ") + amount("shmem ");
}

// See the kernel's mm/overcommit-accounting.
Allowance grantable_memory(const fs::path& root) {
  if (amount_in(text_in(root / "proc/sys/vm/overcommit_memory")) != 2) return {};
  const auto figures = text_in(root / "proc/meminfo");
  const auto kibibytes = amount_after("CommitLimit:", figures).value_or(0) -
                         amount_after("Committed_AS:", figures).value_or(0) -
                         amount_in(text_in(root / "proc/sys/vm/admin_reserve_kbytes")).value_or(0);
  const auto bytes = std::max<std::int64_t>(kibibytes, 0) * std::int64_t{kibibyte};
  return {bytes,
          fmt::format("vm.overcommit_memory is 2, and the kernel grants only {} more",
                      mebibytes_text(bytes)),
          "Close other programs, or use a machine with more memory"};
}

Allowance free_memory(const fs::path& root) {
  Allowance memory;
  if (const auto available = amount_after("MemAvailable:", text_in(root / "proc/meminfo"))) {
    const auto bytes = *available * std::int64_t{kibibyte};
    memory = {bytes, fmt::format("the machine has {} of free memory", mebibytes_text(bytes)),
              "Close other programs, or use a machine with more memory"};
  }
  tighten(memory, grantable_memory(root));
  for (const auto& group : control_groups(root, "memory")) {
    for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      const auto limit = amount_in(text_in(group / file));
      if (!limit) continue;
      tighten(memory, {*limit - memory_in_use(group),
                       fmt::format("the control group's {} is {}", file, mebibytes_text(*limit)),
                       raise_the_quota});
    }
  }
  return memory;
}

Allowance usable_cores(const fs::path& root) {
  Allowance cores{core_count()};
  for (const auto& group : control_groups(root, "cpu")) {
    // Version 2 has both numbers in one file. Version 1 has a file for each.
    std::istringstream numbers(text_in(group / "cpu.max") + text_in(group / "cpu.cfs_quota_us") +
                               text_in(group / "cpu.cfs_period_us"));
    std::int64_t quota = 0, period = 0;
    if (!(numbers >> quota >> period) || quota <= 0 || period <= 0) continue;
    tighten(cores, {(quota + period - 1) / period,
                    fmt::format("the control group's CPU quota is {}%", 100 * quota / period),
                    raise_the_quota});
  }
  return cores;
}

}  // namespace

Room find_room(const fs::path& root) {
  return {free_descriptors(root), free_processes(root), free_memory(root), usable_cores(root)};
}

Allowance find_free_memory() { return free_memory("/"); }
Allowance find_grantable_memory() { return grantable_memory("/"); }

std::string room_text(const Room& room) {
  const auto part = [](const Allowance& allowance, const std::string& amount, const char* what) {
    if (allowance.free >= no_limit) return fmt::format("any {}", what);
    return allowance.limit.empty() ? amount : fmt::format("{} ({})", amount, allowance.limit);
  };
  const auto& [descriptors, processes, memory, cores] = room;
  return fmt::format(
      "There is room for {}, {}, {} and {}.", part(cores, counted(cores.free, "core"), "cores"),
      part(descriptors, counted(descriptors.free, "more open file"), "number of open files"),
      part(processes, grouped(processes.free) + " more processes", "number of processes"),
      part(memory, mebibytes_text(memory.free) + " of memory", "amount of memory"));
}

std::string advice_on_memory() {
  const auto memory = find_free_memory();
  if (memory.limit.empty()) return "Memory may have run out. Free some.";
  return fmt::format("Memory may have run out: {}. {}.", memory.limit, memory.next_step);
}

}  // namespace arena
