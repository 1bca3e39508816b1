// Finds how much of the machine this process may still use. room_shares.hpp divides that.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>

namespace arena {

// What is left of one resource, under the tightest of its limits.
struct Allowance {
  std::int64_t free = std::numeric_limits<std::int64_t>::max();
  std::string limit{};      // such as "`ulimit -n` is 64"; empty if there is none
  std::string next_step{};  // such as "Raise that limit"
};

struct Room {
  Allowance descriptors;
  Allowance processes;  // a thread counts as one
  Allowance memory;     // in bytes
  Allowance cores;
};

// Reads the limits of `ulimit`, of this process's control groups and their ancestors, and of the
// machine. `root` is the folder that holds proc and sys. A file that is missing sets no limit.
Room find_room(const std::filesystem::path& root = "/");
Allowance find_free_memory();
// Some machines refuse an allocation for which they lack the memory. On others, this has no limit.
Allowance find_grantable_memory();

// Returns one sentence for a person to read.
std::string room_text(const Room& room);
// Returns advice for after a process was killed, which names the limit on memory.
std::string advice_on_memory();

}  // namespace arena
