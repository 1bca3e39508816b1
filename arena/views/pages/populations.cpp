#include "views/pages/populations.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "views/evolution.hpp"

namespace arena::views {
namespace {

// A chart has this many colours.
constexpr std::size_t max_charted_entrants = 8;
constexpr std::size_t min_charted_generations = 10;

// Returns how many generations to draw. After those, no share changes visibly.
std::size_t generations_with_change(const Shares& shares) {
  const auto is_near = [](double one, double other) { return std::abs(one - other) < 0.001; };
  auto count = shares.size();
  while (count > min_charted_generations + 1 &&
         std::ranges::equal(shares[count - 2], shares.back(), is_near))
    --count;
  return count;
}

// The entrants that reach the largest shares are drawn, with those that end largest first.
Json evolution_json(const std::vector<std::string>& names, const Shares& all) {
  const auto shares = std::span(all).first(generations_with_change(all));
  std::vector<double> peaks(names.size());
  for (const auto& generation : shares.subspan(1)) {
    std::ranges::transform(peaks, generation, peaks.begin(), std::ranges::max);
  }
  std::vector<std::size_t> rows(names.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, std::greater(), [&](std::size_t row) { return peaks[row]; });
  rows.resize(std::min(rows.size(), max_charted_entrants));
  std::ranges::stable_sort(rows, std::greater(), [&](std::size_t row) { return all.back()[row]; });
  const auto line_of = [&](std::size_t row) {
    const auto share_in = [&](const auto& generation) {
      return rounded_for_output(generation[row]);
    };
    return Json::array({names[row], json_array(shares, share_in)});
  };
  return {{"leaders", json_array(rows, line_of)}, {"others", names.size() - rows.size()}};
}

}  // namespace

Json populations_json(const store::Results& results, const store::Summary& summary,
                      const runner::Replayer* replayer) {
  const auto& stage = summary.setup.stages[0];
  if (replayer == nullptr || !stage.self_play || stage.format != contest::Format::round_robin ||
      !summary.stages[0].finished)
    return {};
  try {
    const auto evolution = evolve(payoffs_of(results, summary, *replayer), {});
    return {{"ecological", evolution_json(evolution.names, evolution.ecological)},
            {"moran", evolution_json(evolution.names, evolution.moran)},
            {"population", evolution.population},
            {"runs", evolution.runs}};
  } catch (const InputError&) {
    // The rest of the page is still of use, and `arena evolve` says what the file lacks.
    return {};
  }
}

}  // namespace arena::views
