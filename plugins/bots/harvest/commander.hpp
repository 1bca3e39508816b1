// Plays harvest by a plan. The house bots differ only in their plans.
#pragma once

#include <arena/games/harvest.h>

#include <algorithm>
#include <arena/bot.hpp>
#include <optional>
#include <span>
#include <vector>

namespace harvest {

struct Plan {
  int workers = 0;
  int bases = 1;
  int towers = 0;            // at each base
  int raid = 0;              // it attacks whenever it has this many soldiers; 0 for never
  bool is_watchful = false;  // it scouts, and arms as its enemies do
};

class Commander {
 public:
  std::vector<harvest_order> orders_for(const harvest_view& view, const Plan& plan) {
    view_ = &view;
    plan_ = plan;
    bank_ = view.bank;
    take_stock();
    std::vector<harvest_order> orders(mine().size(), HARVEST_WAIT);
    choose_builder(orders);
    for (std::size_t index = 0; index < orders.size(); ++index) {
      const auto& piece = mine()[index];
      if (piece.kind == HARVEST_BASE) orders[index] = training();
      if (piece.kind == HARVEST_SOLDIER)
        orders[index] = harvest_step(piece.at, soldiers_goal(piece));
      if (piece.kind == HARVEST_WORKER && &piece != builder_) orders[index] = work_for(piece);
    }
    return orders;
  }

 private:
  // Later than this before the end, a piece would not pay for itself.
  static constexpr int turns_to_repay_worker = 50;
  static constexpr int turns_to_repay_base = 60;

  std::span<const harvest_piece> mine() const {
    return std::span(view_->mine).first(view_->my_count);
  }
  std::span<const harvest_piece> enemies() const {
    return std::span(view_->enemies).first(view_->enemy_count);
  }
  int turns_left() const { return view_->turns - view_->turn; }
  int ore_at(harvest_square square) const { return view_->ore[square.row][square.column]; }
  int base_distance(harvest_square square) const {
    return harvest_distance(square, harvest_nearest_base(view_, square));
  }

  static int count_near(std::span<const harvest_piece> pieces, int kind, harvest_square square,
                        int distance = 2 * HARVEST_SIZE) {
    return static_cast<int>(std::ranges::count_if(pieces, [&](const harvest_piece& piece) {
      return piece.kind == kind && harvest_distance(piece.at, square) <= distance;
    }));
  }
  int count_of(int kind) const { return count_near(mine(), kind, {}); }

  bool can_pay_for(int kind) {
    const int cost = harvest_facts(kind).cost;
    if (bank_ < cost) return false;
    bank_ -= cost;
    return true;
  }

  void take_stock() {
    for (int seat = 0; seat < view_->seats && view_->turn == 0; ++seat) {
      if (seat != view_->seat)
        buildings_.push_back(
            {view_->homes[seat], HARVEST_BASE, static_cast<std::int8_t>(seat), 0, 0, 0, 0});
    }
    std::erase_if(buildings_, [&](const harvest_piece& piece) {
      return view_->is_in_sight[piece.at.row][piece.at.column] != 0 ||
             view_->is_in[piece.seat] == 0;
    });
    std::ranges::copy_if(enemies(), std::back_inserter(buildings_),
                         [](const harvest_piece& piece) { return piece.kind >= HARVEST_TOWER; });
    // Soldiers that go out of sight are forgotten slowly.
    threat_ = std::max<double>(threat_ * 0.98, count_near(enemies(), HARVEST_SOLDIER, {}));
    soldiers_ = count_of(HARVEST_SOLDIER);
    workers_ = count_of(HARVEST_WORKER);
    is_raiding_ = plan_.raid > 0 && soldiers_ >= (is_raiding_ ? (plan_.raid + 2) / 3 : plan_.raid);
    fields_.clear();
    for (std::int8_t row = 0; row < HARVEST_SIZE; ++row) {
      for (std::int8_t column = 0; column < HARVEST_SIZE; ++column) {
        const harvest_square square{row, column};
        if (ore_at(square) > 0 && !is_dangerous(square))
          fields_.push_back({square, base_distance(square)});
      }
    }
  }

  bool is_dangerous(harvest_square square) const {
    return count_near(buildings_, HARVEST_TOWER, square, 3) +
                   count_near(buildings_, HARVEST_BASE, square, 2) >
               0 ||
           (count_near(enemies(), HARVEST_SOLDIER, square, 3) > 0 &&
            count_near(mine(), HARVEST_TOWER, square, 1) == 0);
  }

  bool needs_guards() const { return plan_.is_watchful && soldiers_ < threat_ / 2 - 0.5; }

  harvest_order training() {
    const bool wants_worker = workers_ < plan_.workers && turns_left() > turns_to_repay_worker;
    const bool wants_raider =
        plan_.raid > 0 && !wants_worker && turns_left() > turns_to_repay_worker;
    if ((needs_guards() && workers_ > 2) || wants_raider) {
      if (!can_pay_for(HARVEST_SOLDIER)) return HARVEST_WAIT;
      ++soldiers_;
      return HARVEST_TRAIN_SOLDIER;
    }
    if (!wants_worker || !can_pay_for(HARVEST_WORKER)) return HARVEST_WAIT;
    ++workers_;
    return HARVEST_TRAIN_WORKER;
  }

  // Returns a square beside a base that lacks a tower.
  std::optional<harvest_square> tower_site() const {
    const int wanted =
        plan_.is_watchful ? std::min(static_cast<int>(threat_ + 1.5) / 3, 3) : plan_.towers;
    for (const auto& base : mine()) {
      if (base.kind != HARVEST_BASE || workers_ < 5 || turns_left() < 20 || is_dangerous(base.at) ||
          count_near(mine(), HARVEST_TOWER, base.at, 2) >= wanted) {
        continue;
      }
      const int down = base.at.row < HARVEST_SIZE / 2 ? 1 : -1;
      const int right = base.at.column < HARVEST_SIZE / 2 ? 1 : -1;
      for (const auto& [rows, columns] : {std::pair{down, 0}, {0, right}, {down, right}}) {
        const harvest_square site{static_cast<std::int8_t>(base.at.row + rows),
                                  static_cast<std::int8_t>(base.at.column + columns)};
        if (count_near(mine(), HARVEST_TOWER, site, 0) == 0) return site;
      }
    }
    return std::nullopt;
  }

  // Returns the free square with most ore around it, for its distance from home.
  std::optional<harvest_square> base_site() const {
    const int bases = count_of(HARVEST_BASE);
    if (bases >= plan_.bases || workers_ < std::min(6 * bases, plan_.workers) || needs_guards() ||
        turns_left() < turns_to_repay_base) {
      return std::nullopt;
    }
    std::optional<harvest_square> best;
    int best_worth = 50;
    for (const auto& site : fields_) {
      if (site.base_distance <= HARVEST_BASE_ZONE ||
          count_near(buildings_, HARVEST_BASE, site.at, HARVEST_BASE_ZONE) > 0)
        continue;
      int worth = -25 * site.base_distance;
      for (const auto& field : fields_)
        worth += harvest_distance(site.at, field.at) <= 2 ? ore_at(field.at) : 0;
      if (worth <= best_worth) continue;
      best = site.at;
      best_worth = worth;
    }
    return best;
  }

  // The nearest worker goes to the next site, and its building's cost is set aside.
  void choose_builder(std::vector<harvest_order>& orders) {
    builder_ = nullptr;
    const auto tower = tower_site();
    const auto site = tower ? tower : base_site();
    if (!site) return;
    const int cost = harvest_facts(tower ? HARVEST_TOWER : HARVEST_BASE).cost;
    const auto distance = [&](const harvest_piece& piece) {
      return piece.kind == HARVEST_WORKER ? harvest_distance(piece.at, *site) : INT32_MAX;
    };
    const auto nearest = std::ranges::min_element(mine(), {}, distance);
    if (nearest->kind != HARVEST_WORKER) return;
    const bool can_pay = bank_ >= cost;
    bank_ -= cost;
    if (!can_pay && distance(*nearest) < (cost - view_->bank) / 4) return;
    builder_ = &*nearest;
    const auto build = tower ? HARVEST_BUILD_TOWER : HARVEST_BUILD_BASE;
    orders[nearest - mine().begin()] =
        can_pay && distance(*nearest) == 0 ? build : harvest_step(nearest->at, *site);
  }

  harvest_order work_for(const harvest_piece& worker) {
    const auto base = harvest_nearest_base(view_, worker.at);
    const bool is_last_trip = worker.load > 0 && turns_left() <= harvest_distance(worker.at, base);
    if (worker.load == HARVEST_FULL_LOAD || is_last_trip || is_dangerous(worker.at))
      return harvest_step(worker.at, base);
    if (is_scout(worker))
      return harvest_step(worker.at, nearest_enemy_base(worker.at).value_or(base));
    const auto cost = [&](const Field& field) {
      const int crowding = field.diggers * HARVEST_FULL_LOAD >= ore_at(field.at) ? 20 : 0;
      return 2 * harvest_distance(worker.at, field.at) +
             (worker.load > 0 ? 1 : 3) * field.base_distance + crowding;
    };
    const auto field = std::ranges::min_element(fields_, {}, cost);
    if (field == fields_.end()) return harvest_step(worker.at, base);
    ++field->diggers;
    return harvest_step(worker.at, field->at);
  }

  // One of the first workers goes to look at the nearest enemy, until it knows that they are
  // arming.
  bool is_scout(const harvest_piece& worker) const {
    return plan_.is_watchful && worker.id == 6 && threat_ < 1 && view_->turn < 70;
  }

  std::optional<harvest_square> nearest_enemy_base(harvest_square from) const {
    const auto nearest = std::ranges::min_element(buildings_, {}, [&](const harvest_piece& piece) {
      return std::pair(piece.kind != HARVEST_BASE, harvest_distance(from, piece.at));
    });
    return nearest != buildings_.end() ? std::optional(nearest->at) : std::nullopt;
  }

  harvest_square soldiers_goal(const harvest_piece& soldier) const {
    const auto distance = [&](const harvest_piece& piece) {
      return harvest_distance(soldier.at, piece.at);
    };
    const harvest_piece* prey = nullptr;
    for (const auto& enemy : enemies()) {
      const bool is_fair_game =
          base_distance(enemy.at) <= 3 || (is_raiding_ && distance(enemy) <= 3);
      if (is_fair_game && (prey == nullptr || distance(enemy) < distance(*prey))) prey = &enemy;
    }
    if (prey != nullptr) return distance(*prey) <= 1 ? soldier.at : prey->at;
    if (!is_raiding_) return harvest_nearest_base(view_, soldier.at);
    // With no base in mind, it searches where there is ore.
    const auto search =
        fields_.empty() ? soldier.at : fields_[(view_->turn / 20 * 7) % fields_.size()].at;
    return nearest_enemy_base(soldier.at).value_or(search);
  }

  struct Field {
    harvest_square at;
    int base_distance;
    int diggers = 0;
  };

  std::vector<harvest_piece> buildings_;  // of its enemies, as they were last seen
  double threat_ = 0;                     // about how many soldiers they have
  bool is_raiding_ = false;
  // The rest is worked out anew in each turn.
  const harvest_view* view_ = nullptr;
  Plan plan_;
  int bank_ = 0;  // what is left after the orders so far
  int workers_ = 0;
  int soldiers_ = 0;
  const harvest_piece* builder_ = nullptr;
  std::vector<Field> fields_;
};

// A bot that keeps to one plan.
template <const Plan& plan>
class PlannedBot {
 public:
  static constexpr int max_seats = HARVEST_MAX_SEATS;

  std::vector<harvest_order> give_orders(arena::Turn& turn) {
    return commander_.orders_for(turn.view<harvest_view>(), plan);
  }

 private:
  Commander commander_;
};

}  // namespace harvest
