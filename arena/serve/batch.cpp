#include "serve/batch.hpp"

#include <algorithm>

namespace arena::serve {

std::vector<contest::Slot> next_batch(std::span<const contest::Slot> missing,
                                      std::span<const Duration> costs, Duration budget,
                                      std::size_t fewest) {
  const auto cost_of = [&](const contest::Slot& slot) {
    return costs[slot.pair[0]] + costs[slot.pair[1]];
  };
  std::vector<contest::Slot> batch(missing.begin(), missing.end());
  // By the time that its pair will have had, with games in twos so that the seats stay balanced.
  std::ranges::stable_sort(batch, {}, [&](const contest::Slot& slot) {
    return std::chrono::duration<double>(cost_of(slot)) * (slot.number / 2 + 1);
  });
  std::size_t count = 0;
  for (; count < batch.size(); ++count) {
    budget -= cost_of(batch[count]);
    if (budget < Duration() && count >= fewest) break;
  }
  batch.resize(count);
  std::ranges::sort(batch);
  return batch;
}

}  // namespace arena::serve
