// An overrun that other programs may have caused convicts nobody. It waits for a quiet machine.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/quantity.hpp"

namespace arena::jail {

class Undecided : public MachineError {
 public:
  // Each is a phrase, such as: the check of "ann".
  explicit Undecided(const std::vector<std::string>& waiting = {});
};

// How long to wait for a quiet machine. Without any time, there is still one more try.
struct Patience {
  Duration time = std::chrono::seconds(30);
  // Told the seconds waited, and to wait. It may throw, to stop the waiting.
  std::function<void(double done, double total)> progress{};
};

// For the work that has been Undecided, once all other work is done. Calls `attempt(index)` for
// each index below `count` in turn, as a job of its own, until it is decided or nothing has been
// decided for that long. Gives the indices that remain, in order.
std::vector<std::size_t> retry_undecided(std::size_t count, const Patience& patience,
                                         const std::function<void(std::size_t)>& attempt);

// Whether this thread is in such an attempt.
bool is_retrying_undecided();

// Does one piece of work in that way if need be. Throws Undecided, which names it by that phrase.
void do_patiently(const std::string& name, const Patience& patience,
                  const std::function<void()>& work);

}  // namespace arena::jail
