#include "engine/contest/luck.hpp"

#include <algorithm>
#include <cmath>

#include "engine/contest/lead.hpp"

namespace arena::contest {
namespace {

// Deals are put into at most this many groups. That limits the memory, and costs little accuracy.
constexpr std::size_t max_deal_groups = 64;

}  // namespace

LuckModel::LuckModel(const Field& field, bool has_chance)
    : has_chance_(has_chance),
      has_tables_(field.seats > 2),
      deals_(field.deals),
      roles_(field.roles) {
  roles_.resize(field.size());
  house_meets_several_ = std::ranges::count(roles_, Role::entrant) > 1;
}

Luck LuckModel::luck_of(Pair pair) const {
  // All pairs at a table share the luck of its games, and a deal holds whole games.
  if (has_tables_) return Luck::of_the_stage;
  const auto count = [&](Role role) {
    return std::ranges::count(std::array{roles_[pair[0]], roles_[pair[1]]}, role);
  };
  if (deals_ == Deals::by_pair || count(Role::upload) > 0) {
    return has_chance_ ? Luck::of_two_games : Luck::own;
  }
  const bool shares_streams = house_meets_several_ && count(Role::house_bot) == 1;
  return has_chance_ || shares_streams ? Luck::of_the_stage : Luck::own;
}

void DealTotals::add(std::size_t row, const Slot& slot, const Total& game) {
  auto& stage = stages_[slot.number / numbers_per_stage];
  const auto deal = deal_of(slot.number % numbers_per_stage, slot.seats());
  const auto group = deal % max_deal_groups;
  if (group >= stage.size()) stage.resize(group + 1, std::vector<Total>(rows_));
  stage[group][row].add(game);
  if (deal == 0) games_in_first_deal_[row] += game.games;
}

DealTotals DealTotals::without_partial_deals() const {
  auto copy = *this;
  for (auto& [index, stage] : copy.stages_) {
    for (auto& group : stage) {
      for (std::size_t row = 0; row < rows_; ++row) {
        if (group[row].games < games_in_first_deal_[row]) group[row] = {};
      }
    }
  }
  return copy;
}

double DealTotals::games_in(std::size_t row) const {
  double games = 0;
  for (const auto& [index, stage] : stages_) games += sum_of(stage, row).first.games;
  return games;
}

std::pair<DealTotals::Total, double> DealTotals::sum_of(const Stage& stage, std::size_t row) {
  Total sum;
  double groups = 0;
  for (const auto& group : stage) {
    sum.add(group[row]);
    groups += group[row].games > 0 ? 1 : 0;
  }
  return {sum, groups};
}

std::vector<double> DealTotals::deviations(std::size_t row, double Total::*measure) const {
  std::vector<double> found;
  for (const auto& [index, stage] : stages_) {
    const auto [sum, groups] = sum_of(stage, row);
    const double mean = groups > 1 ? sum.*measure / sum.games : 0;
    const double scale = groups > 1 ? t95(groups - 1) / z95 * std::sqrt(groups / (groups - 1)) : 0;
    for (const auto& group : stage) {
      found.push_back(scale * (group[row].*measure - group[row].games * mean));
    }
  }
  return found;
}

DealTotals::Total DealTotals::on_a_single_deal(std::size_t row) const {
  Total all;
  for (const auto& [index, stage] : stages_) {
    const auto [sum, groups] = sum_of(stage, row);
    if (groups == 1) all.add(sum);
  }
  return all;
}

int DealTotals::sign_of_scores(std::size_t row) const {
  bool above = false;
  bool below = false;
  for (const auto& [index, stage] : stages_) {
    for (const auto& group : stage) {
      above = above || group[row].score > 0;
      below = below || group[row].score < 0;
    }
  }
  return (above ? 1 : 0) - (below ? 1 : 0);
}

}  // namespace arena::contest
