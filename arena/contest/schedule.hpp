#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace arena::contest {

constexpr std::int64_t most_entrants = 2'000;
constexpr std::int64_t most_games = 10'000'000;

// One game of a schedule. The pair are indexes of entrants; the name that sorts first comes first.
struct Slot {
  std::array<std::uint32_t, 2> pair{};
  std::uint32_t number = 0;  // within the match, from 0

  // Seats alternate, starting with the first of the pair.
  std::uint32_t entrant_at(int seat) const { return pair[(number + seat) % 2]; }
  auto operator<=>(const Slot&) const = default;
};

// Throws InputError if that many entrants would play more than `most_games`.
void check_round_robin_size(std::int64_t entrants, std::int64_t games_a_pair);

// Every pair's games, in canonical order: by the names' bytes, then by number.
std::vector<Slot> round_robin(const std::vector<std::string>& names, std::int64_t games_a_pair);

}  // namespace arena::contest
