// Which of the ladder's missing games to play next, so that a slow bot holds up only its own.
#pragma once

#include <map>
#include <set>
#include <span>

#include "engine/store/setup.hpp"

namespace arena::server {

// How long a new upload may wait for the batch before its own.
constexpr Duration time_for_a_batch = std::chrono::seconds(2);
// A batch begins no heat after the first many times its time, and is dropped after the second.
constexpr double overrun = 2;
constexpr double runaway = 4;

// It starts from what the check says that a bot's games cost, and learns where they cost more.
class Batches {
 public:
  using Field = std::span<const store::Entrant>;

  explicit Batches(int jobs) : jobs_(jobs) {}

  // About `time` of them for each job. Each pair gets as much time as any other. `missing` and the
  // result are in the order of their slots.
  std::vector<contest::Slot> next(Field field, std::span<const contest::Slot> missing,
                                  Duration time) const;
  // The smallest may not, so that the slowest bot gets its games too.
  bool may_be_dropped(std::span<const contest::Slot> batch) const {
    return std::ssize(batch) > jobs_;
  }
  // `share_of_time` is 1 if it took as long as it was given.
  void learn(Field field, std::span<const contest::Slot> batch,
             const std::set<contest::Slot>& played, double share_of_time);

 private:
  // Two names, or one and an empty one for all of an entrant's games.
  using Payer = std::array<std::string, 2>;

  static std::array<Payer, 3> payers_of(Field field, contest::Pair pair);
  Duration cost_of(Field field, contest::Pair pair) const;

  int jobs_;
  std::map<Payer, Duration> surcharges_;
};

}  // namespace arena::server
