// A timeout that other programs may have caused is not counted against the bot. The work is
// "undecided", and is repeated when the machine is quiet.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/quantity.hpp"

namespace arena::jail {

class Undecided : public MachineError {
 public:
  // `waiting` names the undecided work in phrases such as: the check of "ann".
  explicit Undecided(const std::vector<std::string>& waiting = {});
};

// How long to wait for a quiet machine. Even with a time of 0, the work is tried once more.
struct RetryPolicy {
  Duration time = std::chrono::seconds(30);
  // Gets the seconds waited so far, and the limit. It may throw to stop the waiting.
  std::function<void(double done, double total)> progress{};
};

// Repeats work that threw Undecided. Call it when all other work is done. It calls `attempt(index)`
// for each index below `count` in turn, each time as a new job. It stops when all are decided, or
// when none has been decided for `policy.time`. Returns the undecided indices, sorted.
std::vector<std::size_t> retry_undecided(std::size_t count, const RetryPolicy& policy,
                                         const std::function<void(std::size_t)>& attempt);

// Returns true if this thread is inside an attempt of `retry_undecided`.
bool is_retrying_undecided();

// Runs `work`, and repeats it with `retry_undecided` if necessary. If it stays undecided, this
// throws an Undecided that contains `name`.
void run_until_decided(const std::string& name, const RetryPolicy& policy,
                       const std::function<void()>& work);

}  // namespace arena::jail
