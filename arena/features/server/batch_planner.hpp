// Chooses which of the ladder's missing games to play next, so that a slow bot delays only its own
// games.
#pragma once

#include <map>
#include <set>
#include <span>

#include "engine/store/setup.hpp"

namespace arena::server {

// The planned time for a batch. A new upload waits about this long for its first games.
constexpr Duration batch_time = std::chrono::seconds(2);
// Multiples of the planned time. After the first, a batch starts no new heat. After the second, it
// is abandoned.
constexpr double soft_overrun = 2;
constexpr double hard_overrun = 4;

// Estimates a game's time from the profiles of its bots, and corrects the estimate after each
// batch.
class BatchPlanner {
 public:
  using Field = std::span<const store::Entrant>;
  // Says how much a game of these entrants would tell. It is above 0.
  using Worth = std::function<double(const contest::Entrants&)>;

  explicit BatchPlanner(int jobs) : jobs_(jobs) {}

  // Returns games that should take about `time` on each job. Each match gets a share of time
  // by its worth. `missing` and the result are sorted by slot.
  std::vector<contest::Slot> next(Field field, std::span<const contest::Slot> missing,
                                  Duration time, const Worth& worth) const;
  // Returns true if each of these games takes a good part of `time`.
  bool are_slow(Field field, std::span<const contest::Slot> batch, Duration time) const;
  // Returns false for the smallest batches, so that even the slowest bot finishes its games.
  bool may_abandon(std::span<const contest::Slot> batch) const { return std::ssize(batch) > jobs_; }
  // Corrects the estimates. `share_of_time` is 1 if the batch took exactly its planned time.
  void learn(Field field, std::span<const contest::Slot> batch,
             const std::set<contest::Slot>& played, double share_of_time);

 private:
  // Several names stand for a match's games, and one name for all of an entrant's games.
  using CostKey = std::vector<std::string>;

  static std::set<CostKey> keys_of(Field field, const contest::Entrants& entrants);
  Duration cost_of(Field field, const contest::Entrants& entrants) const;

  int jobs_;
  std::map<CostKey, Duration> extra_costs_;
};

}  // namespace arena::server
