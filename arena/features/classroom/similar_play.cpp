#include "features/classroom/similar_play.hpp"

#include <algorithm>

namespace arena::classroom {
namespace {

// A pair must differ at most this much, as a share of how much each differs from the usual.
constexpr double max_relative_difference = 0.3;
// It must agree in this many positions more than the usual would.
constexpr double min_unusual_agreements = 20;
// A way to play that a bot shares with this many classmates, or with a tenth of them, is usual.
constexpr std::size_t min_crowd = 5;
// Fewer positions say too little.
constexpr std::int64_t min_positions = 40;

Agreement agreement_of(const Choices& one, const Choices& other) {
  std::int64_t positions = 0;
  std::int64_t same = 0;
  for (std::size_t index = 0, end = std::min(one.size(), other.size()); index < end; ++index) {
    if (one[index] == no_choice || other[index] == no_choice) continue;
    ++positions;
    same += one[index] == other[index] ? 1 : 0;
  }
  if (positions < min_positions) return {};
  return {positions, static_cast<double>(same) / static_cast<double>(positions)};
}

bool is_unusual(const Agreement& agreement) {
  const auto [positions, share, usual] = agreement;
  return 1 - share <= max_relative_difference * (1 - usual) &&
         (share - usual) * static_cast<double>(positions) >= min_unusual_agreements;
}

}  // namespace

std::vector<SimilarPair> similar_pairs(
    std::span<const Choices> bots,
    const std::function<bool(std::size_t, std::size_t)>& is_known_pair,
    const std::function<std::vector<Choices>()>& known_bots) {
  std::vector<SimilarPair> pairs;
  std::vector<std::vector<double>> shares(bots.size());  // with each classmate
  for (std::size_t one = 0; one < bots.size(); ++one) {
    for (std::size_t other = one + 1; other < bots.size(); ++other) {
      const auto agreement = agreement_of(bots[one], bots[other]);
      for (const auto bot : {one, other}) shares[bot].push_back(agreement.share);
      if (is_unusual(agreement) && !is_known_pair(one, other))
        pairs.push_back({{one, other}, agreement});
    }
  }
  std::vector<double> usual(bots.size());
  const auto drop_usual_pairs = [&] {
    for (auto& [two, agreement] : pairs)
      agreement.usual_share = std::max(usual[two[0]], usual[two[1]]);
    std::erase_if(pairs, [](const SimilarPair& pair) { return !is_unusual(pair.agreement); });
  };
  const auto crowd = std::max(min_crowd, bots.size() / 10);
  for (std::size_t bot = 0; bots.size() > crowd && bot < bots.size(); ++bot) {
    std::ranges::sort(shares[bot], std::greater());
    usual[bot] = shares[bot][crowd - 1];
  }
  drop_usual_pairs();
  if (pairs.empty()) return pairs;
  for (const auto& known : known_bots()) {
    for (std::size_t bot = 0; bot < bots.size(); ++bot)
      usual[bot] = std::max(usual[bot], agreement_of(bots[bot], known).share);
  }
  drop_usual_pairs();
  std::ranges::stable_sort(pairs, std::greater(),
                           [](const auto& pair) { return pair.agreement.share; });
  return pairs;
}

}  // namespace arena::classroom
