#include "engine/contest/tables.hpp"

#include <arena/random.h>

#include <numeric>

#include "base/hash.hpp"

namespace arena::contest {
namespace {

constexpr std::int64_t max_combinations = 70;  // 8 entrants at 4 seats
constexpr int meetings_per_pair = 3;
constexpr int rings_of_a_ladder = 6;

// Returns 0 if there are more than `max_combinations`.
std::int64_t combination_count(std::int64_t entrants, int seats) {
  std::int64_t count = 1;
  for (int taken = 1; taken <= seats && count <= max_combinations; ++taken)
    count = count * (entrants - seats + taken) / taken;
  return count <= max_combinations ? count : 0;
}

std::vector<Entrants> all_combinations(int entrants, int seats) {
  std::vector<char> is_seated(entrants);
  std::fill_n(is_seated.begin(), seats, 1);
  std::vector<Entrants> tables;
  do {
    auto& table = tables.emplace_back();
    for (int entrant = 0; entrant < entrants; ++entrant) {
      if (is_seated[entrant] != 0) table.push_back(entrant);
    }
  } while (std::ranges::prev_permutation(is_seated).found);
  return tables;
}

std::int64_t pattern_count(std::int64_t entrants, int seats) {
  const int meetings_per_pattern = std::max(seats * (seats - 1), 2);
  return (meetings_per_pair * (entrants - 1) + meetings_per_pattern - 1) / meetings_per_pattern;
}

// The entrants stand in a circle. A pattern picks some places of it, and gives one table for each
// way to turn it. Two entrants then meet once for each time that their distance occurs in a
// pattern. So the patterns are changed, one place at a time, until all distances occur about
// equally often.
class Patterns {
 public:
  Patterns(int entrants, int seats)
      : size_(entrants), patterns_(pattern_count(entrants, seats)), meetings_(entrants) {
    for (auto& pattern : patterns_) {
      while (std::ssize(pattern) < seats) add_best_place(pattern);
    }
    constexpr int passes = 12;
    for (int pass = 0; pass < passes * seats; ++pass) {
      for (auto& pattern : patterns_) {
        const int oldest = pattern.front();
        pattern.erase(pattern.begin());
        count_meetings(pattern, oldest, -1);
        add_best_place(pattern);
      }
    }
  }

  std::vector<Entrants> tables() const {
    std::vector<Entrants> all;
    for (const auto& pattern : patterns_) {
      for (int turn = 0; turn < size_; ++turn) {
        auto& table = all.emplace_back();
        for (const int place : pattern) table.push_back((place + turn) % size_);
      }
    }
    return all;
  }

 private:
  // Returns by how much the sum of the squares of all counts has grown.
  int count_meetings(const std::vector<int>& pattern, int place, int change) {
    int growth = 0;
    for (const int other : pattern) {
      const int distance = std::abs(place - other);
      for (int* count : {&meetings_[distance], &meetings_[size_ - distance]}) {
        growth += change * (2 * *count + change);
        *count += change;
      }
    }
    return growth;
  }

  void add_best_place(std::vector<int>& pattern) {
    // A large circle has many good places, so only some are tried.
    constexpr int max_tries = 128;
    std::pair<int, int> best{INT32_MAX, 0};
    const int first = arena_random_next_below(&random_, size_);
    for (int step = 0; step < std::min(size_, max_tries); ++step) {
      const int place = (first + step) % size_;
      if (std::ranges::count(pattern, place) > 0) continue;
      const int growth = count_meetings(pattern, place, 1);
      count_meetings(pattern, place, -1);
      if (growth < best.first) best = {growth, place};
    }
    count_meetings(pattern, best.second, 1);
    pattern.push_back(best.second);
  }

  int size_;
  std::vector<std::vector<int>> patterns_;
  std::vector<int> meetings_;  // by distance
  // Stored contests depend on these tables, so the numbers must never change.
  arena_random random_{{0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 1}};
};

}  // namespace

std::int64_t balanced_table_count(std::int64_t entrants, int seats) {
  if (entrants < seats) return entrants < 2 ? 0 : entrants;
  const auto combinations = combination_count(entrants, seats);
  return combinations > 0 ? combinations : entrants * pattern_count(entrants, seats);
}

std::vector<Entrants> balanced_tables(int entrants, int seats) {
  if (entrants < seats) return tables_of_group(entrants, seats);
  if (combination_count(entrants, seats) > 0) return all_combinations(entrants, seats);
  return Patterns(entrants, seats).tables();
}

std::vector<Entrants> tables_of_group(int entrants, int seats) {
  std::vector<Entrants> tables(entrants < 2 ? 0 : entrants == seats ? 1 : entrants);
  for (int first = 0; first < std::ssize(tables); ++first) {
    for (int place = 0; place < seats; ++place) tables[first].push_back((first + place) % entrants);
  }
  return tables;
}

// The entrants are put into a few rings, each in another order. Any neighbours make a table.
std::vector<Entrants> lasting_tables(std::span<const std::uint64_t> lots, int seats) {
  const auto entrants = static_cast<int>(lots.size());
  if (entrants < seats || combination_count(entrants, seats) > 0)
    return balanced_tables(entrants, seats);
  std::vector<Entrants> tables;
  for (int ring = 0; ring < rings_of_a_ladder; ++ring) {
    std::vector<std::pair<Hash, EntrantId>> order;
    for (const auto lot : lots) {
      order.emplace_back(
          Hasher("ring").number(static_cast<std::int64_t>(lot)).number(ring).finish(),
          order.size());
    }
    std::ranges::sort(order);
    for (const auto& places : tables_of_group(entrants, seats)) {
      auto& table = tables.emplace_back();
      for (const auto place : places) table.push_back(order[place].second);
    }
  }
  return tables;
}

}  // namespace arena::contest
