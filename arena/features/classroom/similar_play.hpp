// Finds pairs of bots that choose alike, beyond what known bots or the rest of the class explain.
#pragma once

#include <functional>
#include <span>

#include "features/classroom/choices.hpp"

namespace arena::classroom {

struct Agreement {
  std::int64_t positions = 0;  // in which both were asked
  double share = 0;            // of those in which they chose the same
  double usual_share = 0;      // the most that either has in common with a known bot or the class
};

struct SimilarPair {
  std::array<std::size_t, 2> bots;
  Agreement agreement;
};

// Returns the pairs with the most alike first. `is_known_pair` leaves a pair out. `known_bots` are
// the starters and the bots that anybody may copy. It is called at most once, and only if needed.
std::vector<SimilarPair> similar_pairs(
    std::span<const Choices> bots,
    const std::function<bool(std::size_t, std::size_t)>& is_known_pair,
    const std::function<std::vector<Choices>()>& known_bots);

}  // namespace arena::classroom
