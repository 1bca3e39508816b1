#include "engine/contest/shard.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/quantity.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::contest {

std::int64_t Shard::offset_of(std::string_view name) {
  return number_from(Hasher("shard").text(name).finish());
}

Shard parse_shard(std::string_view text) {
  const auto parts = split(text, '/');
  if (parts.size() != 2) {
    throw InputError(in_quotes(text) + " is not a shard. Write the first of four as 1/4.");
  }
  const auto count = parse_count(parts[1], 1, most_shards);
  return {parse_count(parts[0], 1, count), count};
}

}  // namespace arena::contest
