#pragma once

#include <algorithm>
#include <chrono>
#include <map>
#include <string>

namespace arena::server {

// Allows each client `limit` actions per period. Used actions come back at an even rate, as in a
// token bucket. Not thread-safe.
class RateLimiter {
 public:
  using Clock = std::chrono::steady_clock;

  RateLimiter(std::int64_t limit, std::chrono::seconds period)
      : period_(period), cost_(period_ / limit) {}

  // Counts that many actions. Returns false, and counts none, if the client has too few left.
  bool try_acquire(const std::string& client, Clock::time_point time = Clock::now(),
                   std::int64_t actions = 1) {
    if (time > cleaned_at_ + period_) {
      std::erase_if(full_at_, [&](const auto& item) { return item.second <= time; });
      cleaned_at_ = time;
    }
    auto& full_at = full_at_[client];
    const auto later = std::max(full_at, time) + actions * cost_;
    if (later > time + period_) return false;
    full_at = later;
    return true;
  }

  // Counts actions that are done already, even past the limit.
  void charge(const std::string& client, std::int64_t actions,
              Clock::time_point time = Clock::now()) {
    auto& full_at = full_at_[client];
    full_at = std::max(full_at, time) + actions * cost_;
  }

  std::int64_t left(const std::string& client, Clock::time_point time = Clock::now()) const {
    const auto found = full_at_.find(client);
    const auto full_at = found != full_at_.end() ? std::max(found->second, time) : time;
    return std::max<std::int64_t>((time + period_ - full_at) / cost_, 0);
  }

 private:
  Clock::duration period_;
  Clock::duration cost_;
  std::map<std::string, Clock::time_point> full_at_;  // when each client has its whole limit again
  Clock::time_point cleaned_at_;
};

}  // namespace arena::server
