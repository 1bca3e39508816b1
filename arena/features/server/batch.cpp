#include "features/server/batch.hpp"

#include <algorithm>

namespace arena::server {
namespace {

// The referee's own work for a game, which an appetite leaves out.
constexpr Duration least_cost = std::chrono::microseconds(100);
constexpr Duration largest_surcharge = std::chrono::minutes(1);

}  // namespace

std::array<Batches::Payer, 3> Batches::payers_of(Field field, contest::Pair pair) {
  const auto& one = field[pair[0]].name;
  const auto& other = field[pair[1]].name;
  return {Payer{one, other}, Payer{one, ""}, Payer{other, ""}};
}

Duration Batches::cost_of(Field field, contest::Pair pair) const {
  auto cost = least_cost;
  for (const auto entrant : pair) cost += field[entrant].profile.value().cpu_time;
  for (const auto& payer : payers_of(field, pair)) {
    if (const auto found = surcharges_.find(payer); found != surcharges_.end())
      cost += found->second;
  }
  return cost;
}

std::vector<contest::Slot> Batches::next(Field field, std::span<const contest::Slot> missing,
                                         Duration time) const {
  struct Priced {
    contest::Slot slot;
    Duration cost;
  };
  std::vector<Priced> games;
  games.reserve(missing.size());
  for (const auto& slot : missing) {
    const bool goes_on = !games.empty() && games.back().slot.entrants == slot.entrants;
    games.push_back({slot, goes_on ? games.back().cost : cost_of(field, slot.entrants)});
  }
  // By the time that its pair will have had, with games in twos so that the seats stay balanced.
  std::ranges::stable_sort(games, {}, [](const Priced& game) {
    const auto twos = game.slot.number / 2 + 1;
    return std::chrono::duration<double>(game.cost) * twos;
  });
  std::vector<contest::Slot> batch;
  auto left = time * jobs_;
  for (const auto& [slot, cost] : games) {
    left -= cost;
    // A heat ends with its last game, so quick ones are kept apart from slow ones.
    const bool is_far_slower = cost > time / 8 && cost > 16 * games.front().cost;
    if (is_far_slower || (left < Duration() && std::ssize(batch) >= jobs_)) break;
    batch.push_back(slot);
  }
  std::ranges::sort(batch);
  return batch;
}

void Batches::learn(Field field, std::span<const contest::Slot> batch,
                    const std::set<contest::Slot>& played, double share_of_time) {
  const bool is_whole = played.size() == batch.size();
  std::map<Payer, std::size_t> pairs;
  std::map<Payer, std::size_t> entrants;
  for (const auto& slot : batch) {
    if (!is_whole && played.contains(slot)) continue;
    for (const auto& payer : payers_of(field, slot.entrants))
      ++(payer[1].empty() ? entrants : pairs)[payer];
  }
  if (share_of_time < 0.5) {
    for (auto& [payer, surcharge] : surcharges_) {
      if (pairs.contains(payer) || entrants.contains(payer)) surcharge /= 4;
    }
    std::erase_if(surcharges_, [](const auto& item) { return item.second < least_cost; });
  }
  const bool are_few = std::ssize(pairs) <= jobs_;
  if (share_of_time <= overrun || (is_whole && !are_few)) return;
  // Of many pairs that are left over, most have only waited for whoever is in most of them.
  std::size_t most = 0;
  for (const auto& [payer, games] : entrants) most = std::max(most, games);
  const auto least = share_of_time > runaway ? time_for_a_batch / 2 : 4 * least_cost;
  for (const auto& [payer, games] : are_few ? pairs : entrants) {
    if (are_few || games == most)
      surcharges_[payer] = std::clamp(4 * surcharges_[payer], least, largest_surcharge);
  }
}

}  // namespace arena::server
