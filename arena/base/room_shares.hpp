// Divides the room among the jobs of this process. Descriptors and processes are divided once, into
// equal shares. Memory is reserved for each piece of work, because bots differ in what they need.
// None of this changes a result.
#pragma once

#include <memory>
#include <optional>

#include "base/room.hpp"

namespace arena {

// What a command needs besides its jobs.
struct HostNeeds {
  std::int64_t descriptors = 12;  // for the game and the results file
  std::int64_t threads = 1;       // for saving games
  std::int64_t threads_per_share = 1;
  // Shares for work that goes on beside the jobs. They are made only if there is room.
  int extra_shares = 0;
};

struct Division {
  int jobs = 1;
  int shares = 1;   // how many threads may have processes of their own at one time
  int workers = 2;  // that each of these threads may have, besides two launchers
  std::string why_fewer_jobs{};
};

// `wanted_jobs` defaults to the number of cores. Throws MachineError if not even one game fits.
Division divide_room(const Room& room, std::optional<int> wanted_jobs, const HostNeeds& host = {});
// Call this before any job starts. Until then, descriptors and processes count as unlimited.
void adopt_division(const Division& division);
int share_count();
int workers_per_share();
// Returns how many of `limit` descriptors are set aside for keeping libraries open.
std::int64_t descriptors_for_libraries(std::int64_t limit);

// Returns the memory that all jobs together may reserve.
std::uint64_t memory_for_jobs();
// Returns `jobs`, or fewer if that many cannot each have `bytes`.
int jobs_that_fit(int jobs, std::uint64_t bytes);

// A part of the room, which is given back when its last copy is destroyed.
using Reservation = std::shared_ptr<const void>;

// These wait until there is room, in the order of arrival. A thread that already has a reservation
// of that kind gets the same one again. Reserve the share first, and hold no lock.
[[nodiscard]] Reservation reserve_share();
// Work that asks for more than there is gets all of it. It often fits, as `bytes` is a maximum.
[[nodiscard]] Reservation reserve_memory(std::uint64_t bytes);

// If fewer jobs run than were wanted, this returns a line that says why. It does so only once.
std::optional<std::string> take_note_on_fewer_jobs();

}  // namespace arena
