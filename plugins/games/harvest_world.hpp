// The rules of harvest: the map, the pieces, and what one turn does to them.
#pragma once

#include <arena/games/harvest.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>
#include <vector>

#include "square_map.hpp"

namespace harvest {

constexpr int size = HARVEST_SIZE;
constexpr int first_workers = 3;
constexpr int first_bank = 20;
constexpr int health_of_new_building = 8;

using Grid = std::uint8_t[size][size];

inline harvest_square square_at(int row, int column) {
  return {static_cast<std::int8_t>(row), static_cast<std::int8_t>(column)};
}
inline bool is_on_map(int row, int column) {
  return std::min(row, column) >= 0 && std::max(row, column) < size;
}
inline bool is_building(int kind) { return kind >= HARVEST_TOWER; }

inline bool can_obey(int kind, harvest_order order) {
  if (order <= HARVEST_LEFT) return order == HARVEST_WAIT || !is_building(kind);
  return kind == (order <= HARVEST_TRAIN_SOLDIER ? HARVEST_BASE : HARVEST_WORKER);
}

// A place in a side's list of pieces. It is empty if the piece's kind is 0.
struct Slot {
  harvest_piece piece;
  // The rest is only for pictures. All but the heading are about the last turn.
  harvest_square target;
  std::int8_t has_fired;
  std::int8_t has_fallen;
  std::int8_t heading;  // its last step
  std::int8_t unused[3];
};

struct Side {
  std::int32_t bank;
  std::int32_t turns_survived;
  // 1 once it has seen a square on which another seat has been. Until then it knows nothing of
  // them.
  std::int32_t has_met_others;
  harvest_square home;
  Grid known_ore;
  Grid in_sight;
  Slot slots[HARVEST_MAX_PIECES];

  int count(int kind) const {
    return static_cast<int>(
        std::count_if(std::begin(slots), std::end(slots),
                      [&](const Slot& slot) { return slot.piece.kind == kind; }));
  }
  bool is_in() const { return count(HARVEST_BASE) > 0; }
  int score() const { return turns_survived + (is_in() ? bank : 0); }
  bool has_within(int kind, harvest_square square, int distance) const {
    return std::any_of(std::begin(slots), std::end(slots), [&](const Slot& slot) {
      return slot.piece.kind == kind && harvest_distance(slot.piece.at, square) <= distance;
    });
  }
};

class World {
 public:
  std::int32_t seats = 0;
  Side sides[HARVEST_MAX_SEATS] = {};
  Grid ore = {};

  void make_map(int number) {
    auto stream = square_map::stream_for(number);
    arena::Random random(&stream);
    const square_map::Place home{2 + random.below(2), 2 + random.below(2)};
    // A small field lies near each home, two larger ones further out, and the richest in the
    // middle.
    const int along = random.below(4);
    add_field({home.row + along, home.column + 3 - along}, 5, 30, random);
    add_field({1 + random.below(3), 8 + random.below(4)}, 6, 50, random);
    add_field({6 + random.below(2), 5 + random.below(4)}, 4, 50, random);
    add_field({size / 2 - 1, size / 2 - 1 + random.below(2)}, 3, 90, random);
    for (int seat = 0; seat < seats; ++seat) {
      const auto place = square_map::turns_of(home, size)[square_map::quarter_of(seat, seats)];
      auto& side = sides[seat];
      side.home = square_at(place.row, place.column);
      side.bank = first_bank;
      std::copy_n(&ore[0][0], size * size, &side.known_ore[0][0]);
      add_piece(seat, HARVEST_BASE, side.home, harvest_facts(HARVEST_BASE).health);
      for (int worker = 0; worker < first_workers; ++worker)
        add_piece(seat, HARVEST_WORKER, side.home, harvest_facts(HARVEST_WORKER).health);
    }
    look_around();
  }

  // `orders` has a legal list for each seat.
  void play_turn(const std::vector<harvest_order>* orders) {
    const World before = *this;
    for (int seat = 0; seat < seats; ++seat) obey(seat, orders[seat], before);
    dig_and_deliver();
    // Pieces that are about to fall still see who attacks them.
    look_around();
    if (fight()) look_around();
    for (auto& side : sides) side.turns_survived += side.is_in() ? 1 : 0;
  }

  void remove_seat(int seat) {
    for (auto& slot : sides[seat].slots) {
      if (slot.piece.kind != 0) fall(slot);
    }
    look_around();
  }

 private:
  template <class Visit>
  void for_each_piece(Visit visit) {
    for (int seat = 0; seat < seats; ++seat) {
      for (auto& slot : sides[seat].slots) {
        if (slot.piece.kind != 0) visit(slot);
      }
    }
  }

  void add_field(square_map::Place place, int squares, int amount, arena::Random& random) {
    for (; squares > 0; --squares) {
      const int more = amount * (2 + random.below(3)) / 3;
      for (const auto [row, column] : square_map::turns_of(place, size))
        ore[row][column] = static_cast<std::uint8_t>(std::min(ore[row][column] + more, 200));
      auto& line = random.below(2) == 0 ? place.row : place.column;
      line = std::clamp(line + 2 * random.below(2) - 1, 0, size - 1);
    }
  }

  // Returns false if the seat has as many pieces as it may.
  bool add_piece(int seat, int kind, harvest_square at, int health) {
    const auto small = [](auto number) { return static_cast<std::int8_t>(number); };
    for (auto& slot : sides[seat].slots) {
      if (slot.piece.kind != 0) continue;
      slot = {};
      slot.piece = {
          at, small(kind), small(seat), small(&slot - sides[seat].slots), small(health), 0, 0};
      return true;
    }
    return false;
  }

  // Other seats' bases count as they were `before` this turn, so that no seat has the first pick.
  bool may_build(int seat, int kind, harvest_square at, const World& before) const {
    const auto& own = sides[seat];
    if (kind == HARVEST_TOWER) {
      return own.has_within(HARVEST_BASE, at, HARVEST_BASE_ZONE) &&
             !own.has_within(HARVEST_BASE, at, 0) && !own.has_within(HARVEST_TOWER, at, 0);
    }
    return !own.has_within(HARVEST_BASE, at, HARVEST_BASE_ZONE) &&
           std::none_of(before.sides, before.sides + seats, [&](const Side& side) {
             return side.has_within(HARVEST_BASE, at, HARVEST_BASE_ZONE);
           });
  }

  void make(int seat, harvest_order order, harvest_square at, const World& before) {
    const int kind = HARVEST_WORKER + (order - HARVEST_TRAIN_WORKER);
    const auto facts = harvest_facts(kind);
    if (sides[seat].bank < facts.cost || (is_building(kind) && !may_build(seat, kind, at, before)))
      return;
    if (add_piece(seat, kind, at, is_building(kind) ? health_of_new_building : facts.health))
      sides[seat].bank -= facts.cost;
  }

  void obey(int seat, const std::vector<harvest_order>& orders, const World& before) {
    for (auto& slot : sides[seat].slots) slot.has_fired = slot.has_fallen = 0;
    std::size_t next = 0;
    for (int id = 0; id < HARVEST_MAX_PIECES; ++id) {
      if (before.sides[seat].slots[id].piece.kind == 0) continue;
      const auto order = next < orders.size() ? orders[next++] : HARVEST_WAIT;
      auto& slot = sides[seat].slots[id];
      auto& piece = slot.piece;
      is_digging_[seat][id] = order == HARVEST_WAIT && piece.kind == HARVEST_WORKER ? 1 : 0;
      if (is_building(piece.kind) && piece.health < harvest_facts(piece.kind).health)
        ++piece.health;
      if (order > HARVEST_LEFT) make(seat, order, piece.at, before);
      const int row = piece.at.row + (order == HARVEST_DOWN ? 1 : order == HARVEST_UP ? -1 : 0);
      const int column = piece.at.column + (order == HARVEST_RIGHT  ? 1
                                            : order == HARVEST_LEFT ? -1
                                                                    : 0);
      if (order == HARVEST_WAIT || order > HARVEST_LEFT || !is_on_map(row, column)) continue;
      piece.at = square_at(row, column);
      slot.heading = static_cast<std::int8_t>(order);
    }
  }

  // Each digger gets one ore if the square has any. So the last ore of a square goes to all of
  // them.
  void dig_and_deliver() {
    Grid had_ore;
    std::copy_n(&ore[0][0], size * size, &had_ore[0][0]);
    for_each_piece([&](Slot& slot) {
      auto& piece = slot.piece;
      auto& side = sides[piece.seat];
      const auto [row, column] = piece.at;
      if (std::exchange(is_digging_[piece.seat][piece.id], 0) != 0 && had_ore[row][column] > 0 &&
          piece.load < HARVEST_FULL_LOAD) {
        ++piece.load;
        if (ore[row][column] > 0) --ore[row][column];
      }
      if (piece.load > 0 && side.has_within(HARVEST_BASE, piece.at, 1))
        side.bank += std::exchange(piece.load, 0);
    });
  }

  void look_around() {
    for_each_piece([&](const Slot& slot) {
      visitors_[slot.piece.at.row][slot.piece.at.column] |=
          static_cast<std::uint8_t>(1 << slot.piece.seat);
    });
    for (auto& side : sides) std::fill_n(&side.in_sight[0][0], size * size, 0);
    // Pieces see much the same squares, so these are first collected, as a bit for each column.
    std::uint32_t seen[HARVEST_MAX_SEATS][size] = {};
    for_each_piece([&](const Slot& slot) {
      const auto centre = slot.piece.at;
      for (int row = std::max(centre.row - HARVEST_SIGHT, 0);
           row <= std::min(centre.row + HARVEST_SIGHT, size - 1); ++row) {
        const int reach = HARVEST_SIGHT - std::abs(row - centre.row);
        seen[slot.piece.seat][row] |= ((2U << 2 * reach) - 1) << centre.column >> reach;
      }
    });
    for (int seat = 0; seat < seats; ++seat) {
      auto& side = sides[seat];
      for (int row = 0; row < size; ++row) {
        for (auto left = seen[seat][row] % (1U << size); left != 0; left &= left - 1) {
          const int column = std::countr_zero(left);
          side.in_sight[row][column] = 1;
          side.known_ore[row][column] = ore[row][column];
          if ((visitors_[row][column] & ~(1 << seat)) != 0) side.has_met_others = 1;
        }
      }
    }
  }

  // The damage that one seat does to each piece in this turn, by the piece's seat and id.
  using Damage = int[HARVEST_MAX_SEATS][HARVEST_MAX_PIECES];

  // Picks the nearest enemy, and then the weakest, but none that this seat has already finished.
  const harvest_piece* target_of(const harvest_piece& attacker, const Damage& damage) const {
    const harvest_piece* best = nullptr;
    std::pair<int, int> best_rank(harvest_facts(attacker.kind).range, INT32_MAX);
    for (int step = 1; step < seats; ++step) {
      for (const auto& slot : sides[(attacker.seat + step) % seats].slots) {
        const auto& piece = slot.piece;
        if (piece.kind == 0) continue;
        const std::pair<int, int> rank(harvest_distance(attacker.at, piece.at),
                                       piece.health - damage[piece.seat][piece.id]);
        if (rank.second <= 0 || rank >= best_rank) continue;
        best = &piece;
        best_rank = rank;
      }
    }
    return best;
  }

  static void fall(Slot& slot) {
    slot.piece.kind = 0;
    slot.has_fallen = 1;
  }

  // Returns true if any piece has fallen.
  bool fight() {
    Damage damage[HARVEST_MAX_SEATS] = {};
    for_each_piece([&](Slot& slot) {
      const int strength = harvest_facts(slot.piece.kind).damage;
      const auto* target = strength > 0 ? target_of(slot.piece, damage[slot.piece.seat]) : nullptr;
      if (target == nullptr) return;
      damage[slot.piece.seat][target->seat][target->id] += strength;
      slot.target = target->at;
      slot.has_fired = 1;
    });
    int base_values[HARVEST_MAX_SEATS] = {};
    for (int seat = 0; seat < seats; ++seat)
      base_values[seat] = sides[seat].bank / std::max(sides[seat].count(HARVEST_BASE), 1);
    bool has_losses = false;
    for_each_piece([&](Slot& slot) {
      auto& piece = slot.piece;
      int total = 0;
      for (const auto& by_seat : damage) total += by_seat[piece.seat][piece.id];
      piece.health = static_cast<std::int8_t>(std::max(piece.health - total, 0));
      if (piece.health > 0) return;
      for (int seat = 0; seat < seats && piece.kind == HARVEST_BASE; ++seat) {
        const int loot = base_values[piece.seat] * damage[seat][piece.seat][piece.id] / total;
        sides[seat].bank += loot;
        sides[piece.seat].bank -= loot;
      }
      fall(slot);
      has_losses = true;
    });
    for_each_piece([&](Slot& slot) {
      if (has_losses && !sides[slot.piece.seat].is_in()) fall(slot);
    });
    return has_losses;
  }

  Grid visitors_ = {};  // a bit for each seat that has ever had a piece there
  std::uint8_t is_digging_[HARVEST_MAX_SEATS][HARVEST_MAX_PIECES] = {};
  [[maybe_unused]] std::uint8_t unused_[2] = {};  // keeps equal positions equal as bytes
};

}  // namespace harvest
