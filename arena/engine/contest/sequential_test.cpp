#include "engine/contest/sequential_test.hpp"

#include <cmath>

namespace arena::contest {
namespace {

constexpr double false_alarms = 0.025;
constexpr double misses = 0.05;

}  // namespace

SequentialTest::SequentialTest(double margin_elo)
    : shift_(1 / (1 + std::pow(10, -margin_elo / 400)) - 0.5) {}

void SequentialTest::add(double share) {
  const double lead = share - 0.5;
  ++count_;
  sum_ += lead;
  squares_ += lead * lead;
  if (decision_ != Decision::open || 2 * count_ < min_games_to_be_sure) return;
  // Pretend that each bot has also won two games, so that a few equal results prove nothing.
  const double variance = (squares_ + 0.5 - sum_ * sum_ / (count_ + 2)) / (count_ + 1);
  for (const int bot : {0, 1}) {
    if (ruled_out_[bot]) continue;
    const double log_ratio = shift_ * ((bot == 0 ? sum_ : -sum_) - count_ * shift_ / 2) / variance;
    if (log_ratio >= std::log((1 - misses) / false_alarms)) {
      decision_ = bot == 0 ? Decision::first : Decision::second;
    }
    ruled_out_[bot] = log_ratio <= std::log(misses / (1 - false_alarms));
  }
  if (ruled_out_[0] && ruled_out_[1]) decision_ = Decision::level;
}

}  // namespace arena::contest
