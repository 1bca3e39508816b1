#include "engine/contest/doubt.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

namespace arena::contest {
namespace {

// The best entrants, and those of a small field, get next to no tolerance.
double places_tolerated(std::size_t better, std::size_t entrants) {
  return std::max(0.05,
                  std::min(static_cast<double>(better) / 2, static_cast<double>(entrants) / 30));
}

double chance_above(double deviations) { return std::erfc(deviations / std::numbers::sqrt2) / 2; }

// `known` is the share of the evidence so far. The whole contest's lead lies around today's, and
// differs by as much as the missing games add.
double chance_of_another_verdict(Lead lead, double known) {
  const double size = std::abs(lead.size);
  const double last_margin = lead.margin * std::sqrt(known);
  const double spread = lead.margin / z95 * std::sqrt(1 - known);
  if (spread == 0) return 0;
  const double stays_ahead = chance_above((last_margin - size) / spread);
  if (size > lead.margin) return 1 - stays_ahead;
  return stays_ahead + chance_above((last_margin + size) / spread);
}

}  // namespace

std::vector<bool> entrants_in_doubt(std::span<const Place> ranked, const Comparison& comparison,
                                    std::span<const double> known) {
  std::vector<double> variances(known.size());
  for (const auto& place : ranked) {
    const auto rating = comparison.rating(place.entrant);
    variances[place.entrant] = std::pow(rating.high - rating.low, 2) + 1e-30;
  }
  const auto avoidable = [&](EntrantId id) { return variances[id] * (1 - known[id]); };
  std::vector<bool> in_doubt(known.size());
  for (std::size_t index = 0; index < ranked.size(); ++index) {
    const auto own = ranked[index].entrant;
    // The doubt may come from a neighbour that has played much less. Then that one needs the games.
    std::map<EntrantId, double> doubts;
    double places = 0;
    for (const auto& place : ranked) {
      const auto other = place.entrant;
      if (other == own) continue;
      auto lead = comparison.lead(own, other);
      const double both = variances[own] + variances[other];
      if (lead.margin == 0 && lead.size == 0) lead.margin = std::sqrt(both) / 2;
      const double chance =
          chance_of_another_verdict(lead, 1 - (avoidable(own) + avoidable(other)) / both);
      doubts[avoidable(other) > 2 * avoidable(own) ? other : own] += chance;
      places += chance;
    }
    if (places <= places_tolerated(index, ranked.size())) continue;
    const double most = std::ranges::max(doubts | std::views::values);
    for (const auto& [entrant, doubt] : doubts) {
      if (doubt >= most / 2) in_doubt[entrant] = true;
    }
  }
  return in_doubt;
}

}  // namespace arena::contest
