#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace arena::contest {

constexpr std::int64_t most_shards = 10'000;

// One machine's share of a contest. Which share a game falls to depends only on its two names and
// its number, so machines agree on it whomever else they admit.
struct Shard {
  std::int64_t index = 1;  // from 1
  std::int64_t count = 1;

  // What a name adds to the number of each of its games.
  static std::int64_t offset_of(std::string_view name);
  bool has(std::int64_t number_with_offsets) const {
    return number_with_offsets % count == index - 1;
  }

  std::string text() const { return std::to_string(index) + "/" + std::to_string(count); }
};

// Reads "2/8". Throws InputError.
Shard parse_shard(std::string_view text);

}  // namespace arena::contest
