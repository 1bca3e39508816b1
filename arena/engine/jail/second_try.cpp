#include "engine/jail/second_try.hpp"

#include <optional>
#include <thread>

namespace arena::jail {

// Readings are reused for a short time, because one takes longer than a quick move.
void SecondTry::begin_answer() {
  if (std::chrono::steady_clock::now() - before_answer_.moment > min_load_measurement / 10) {
    before_answer_ = read();
  }
}

SecondTry::Reading SecondTry::read() {
  Reading reading{std::chrono::steady_clock::now(), core_times_now(), {}};
  for (auto& clock : clocks_) {
    // The clock of a worker that has ended cannot be read.
    if (timespec time{}; clock_gettime(clock.id, &time) == 0) {
      clock.last_read = std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
    }
    reading.own += clock.last_read;
  }
  return reading;
}

bool SecondTry::was_quiet_since(const Reading& earlier) {
  std::this_thread::sleep_until(earlier.moment + min_load_measurement);
  const auto now = read();
  return was_quiet(earlier.cores, now.cores, now.own - earlier.own, nearby_);
}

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
    retry_lost_workers([&] {
      const SecondTry second_try;
      attempt();
      if (second_try.has_doubt()) throw Undecided();
    });
  });
}

}  // namespace arena::jail
