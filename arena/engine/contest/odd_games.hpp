// With an odd number of games, one of each pair starts once more than the other.
#pragma once

#include <span>
#include <vector>

#include "engine/contest/field.hpp"

namespace arena::contest {

// Shares out those extra starts evenly. Where that leaves a choice, the lot makes it.
class OddGames {
 public:
  explicit OddGames(const Field& field);

  // Who gets it, for each pair of a round.
  std::vector<EntrantId> starters(std::span<const Pair> pairs);

 private:
  std::vector<EntrantId> in_turn(std::span<const Pair> pairs) const;
  std::vector<EntrantId> by_need(std::span<const Pair> pairs) const;

  std::vector<EntrantId> by_lot_;
  std::vector<std::size_t> lots_;  // these are by entrant
  std::vector<Role> roles_;
  std::vector<std::int64_t> surplus_;  // of starts, so far
};

}  // namespace arena::contest
