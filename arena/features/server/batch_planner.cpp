#include "features/server/batch_planner.hpp"

#include <algorithm>

namespace arena::server {
namespace {

// The referee's own time for a game, which a bot's profile leaves out.
constexpr Duration min_cost = std::chrono::microseconds(100);
constexpr Duration max_extra_cost = std::chrono::minutes(1);

bool is_slow(Duration cost, Duration batch) { return cost > batch / 8; }

}  // namespace

std::set<BatchPlanner::CostKey> BatchPlanner::keys_of(Field field,
                                                      const contest::Entrants& entrants) {
  std::set<CostKey> keys;
  CostKey all;
  for (const auto entrant : entrants) keys.insert(CostKey{all.emplace_back(field[entrant].name)});
  keys.insert(all);
  return keys;
}

Duration BatchPlanner::cost_of(Field field, const contest::Entrants& entrants) const {
  auto cost = min_cost;
  for (const auto entrant : entrants) cost += field[entrant].profile.value().cpu_time;
  for (const auto& key : keys_of(field, entrants)) {
    if (const auto found = extra_costs_.find(key); found != extra_costs_.end())
      cost += found->second;
  }
  return cost;
}

std::vector<contest::Slot> BatchPlanner::next(Field field, std::span<const contest::Slot> missing,
                                              Duration time, const Worth& worth) const {
  struct EstimatedGame {
    contest::Slot slot;
    Duration cost;
    double price;  // the time that its match will have used, for what it tells
  };
  std::vector<EstimatedGame> games;
  games.reserve(missing.size());
  Duration match_cost{};
  double price_of_deal = 0;
  std::int64_t begun_deal = -1;
  for (const auto& slot : missing) {
    if (games.empty() || games.back().slot.entrants != slot.entrants) {
      match_cost = cost_of(field, slot.entrants);
      price_of_deal = std::chrono::duration<double>(match_cost).count() / worth(slot.entrants);
      begun_deal = slot.index_in_deal() > 0 ? slot.deal() : -1;
    }
    // Games count in deals, and a deal is soon finished, so that the seats stay balanced.
    const auto deals = slot.deal() == begun_deal ? 0.05 : static_cast<double>(slot.deal() + 1);
    games.push_back({slot, match_cost, deals * price_of_deal});
  }
  std::ranges::stable_sort(games, {}, &EstimatedGame::price);
  std::vector<contest::Slot> batch;
  auto left = time * jobs_;
  for (const auto& [slot, cost, price] : games) {
    left -= cost;
    // A heat lasts as long as its slowest game, so slow games do not join a batch of quick ones.
    const bool is_far_slower = is_slow(cost, time) && cost > 16 * games.front().cost;
    if (is_far_slower || (left < Duration() && std::ssize(batch) >= jobs_)) break;
    batch.push_back(slot);
  }
  std::ranges::sort(batch);
  return batch;
}

bool BatchPlanner::are_slow(Field field, std::span<const contest::Slot> batch,
                            Duration time) const {
  return !batch.empty() && std::ranges::all_of(batch, [&](const contest::Slot& slot) {
    return is_slow(cost_of(field, slot.entrants), time);
  });
}

void BatchPlanner::learn(Field field, std::span<const contest::Slot> batch,
                         const std::set<contest::Slot>& played, double share_of_time) {
  const bool is_whole = played.size() == batch.size();
  std::map<CostKey, std::size_t> matches;
  std::map<CostKey, std::size_t> entrants;
  for (const auto& slot : batch) {
    if (!is_whole && played.contains(slot)) continue;
    for (const auto& key : keys_of(field, slot.entrants))
      ++(key.size() == 1 ? entrants : matches)[key];
  }
  if (share_of_time < 0.5) {
    for (auto& [key, extra_cost] : extra_costs_) {
      if (matches.contains(key) || entrants.contains(key)) extra_cost /= 4;
    }
    std::erase_if(extra_costs_, [](const auto& item) { return item.second < min_cost; });
  }
  const bool are_few = std::ssize(matches) <= jobs_;
  if (share_of_time <= soft_overrun || (is_whole && !are_few)) return;
  // If many matches are unfinished, most of them only had to wait. The entrant that is in most of
  // the unfinished games is blamed.
  std::size_t max_games = 0;
  for (const auto& [key, games] : entrants) max_games = std::max(max_games, games);
  const auto min_extra_cost = share_of_time > hard_overrun ? batch_time / 2 : 4 * min_cost;
  for (const auto& [key, games] : are_few ? matches : entrants) {
    if (are_few || games == max_games)
      extra_costs_[key] = std::clamp(4 * extra_costs_[key], min_extra_cost, max_extra_cost);
  }
}

}  // namespace arena::server
