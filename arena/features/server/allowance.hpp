#pragma once

#include <algorithm>
#include <chrono>
#include <map>
#include <string>

namespace arena::server {

// So many deeds in a period for each client, which come back evenly. For one thread.
class Allowance {
 public:
  using Clock = std::chrono::steady_clock;

  Allowance(double deeds, std::chrono::seconds period)
      : period_(period), cost_(std::chrono::duration_cast<Clock::duration>(period_ / deeds)) {}

  // False if the client has none left.
  bool spend(const std::string& client, Clock::time_point time = Clock::now()) {
    if (time > swept_ + period_) {
      std::erase_if(whole_at_, [&](const auto& item) { return item.second <= time; });
      swept_ = time;
    }
    auto& whole_at = whole_at_[client];
    const auto later = std::max(whole_at, time) + cost_;
    if (later > time + period_) return false;
    whole_at = later;
    return true;
  }

 private:
  Clock::duration period_;
  Clock::duration cost_;
  std::map<std::string, Clock::time_point> whole_at_;  // when each has all of them back
  Clock::time_point swept_;
};

}  // namespace arena::server
