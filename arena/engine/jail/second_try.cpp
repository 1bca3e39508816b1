#include "engine/jail/second_try.hpp"

#include <thread>

namespace arena::jail {
namespace {

thread_local SecondTry* own_second_try = nullptr;

}  // namespace

SecondTry::SecondTry() { own_second_try = this; }

SecondTry::~SecondTry() { own_second_try = nullptr; }

SecondTry* SecondTry::current() { return own_second_try; }

// Readings are reused for a short time, because one takes longer than a quick move.
void SecondTry::begin_answer() {
  if (std::chrono::steady_clock::now() - before_answer_.moment > shortest_load_measurement / 10) {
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
  std::this_thread::sleep_until(earlier.moment + shortest_load_measurement);
  const auto now = read();
  return was_quiet(earlier.cores, now.cores, now.own - earlier.own, nearby_);
}

}  // namespace arena::jail
