#include "engine/jail/fair_tries.hpp"

#include <optional>

#include "engine/jail/second_try.hpp"

namespace arena::jail {

void as_second_try(const std::function<void()>& attempt) {
  work_alone([&] {
    // A server's own checks and games can keep the machine busy for hours. So they are paused for
    // an attempt that has been postponed, unless the machine is busy even without them.
    std::optional<PauseOfOtherJobs> pause;
    if (is_retrying_undecided()) {
      pause.emplace();
      bool is_quiet = is_quiet_now();
      // The paused jobs' bots may have been finishing a move.
      if (!is_quiet) is_quiet = is_quiet_now();
      if (!is_quiet) pause.reset();
    }
    despite_lost_workers([&] {
      const SecondTry second_try;
      attempt();
      if (second_try.has_doubt()) throw Undecided();
    });
  });
}

}  // namespace arena::jail
