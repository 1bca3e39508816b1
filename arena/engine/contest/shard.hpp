#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>

namespace arena::contest {

constexpr std::int64_t max_shards = 10'000;

// One machine's part of a contest. The shard of a game depends only on its entrants' names and its
// number. So all machines agree on it, even if they admit different entrants.
struct Shard {
  std::int64_t index = 1;  // from 1
  std::int64_t count = 1;

  std::string text() const { return fmt::format("{}/{}", index, count); }
};

}  // namespace arena::contest
