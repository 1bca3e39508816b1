#include "views/pages/entrants.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "views/pages/page_json.hpp"

namespace arena::views {
namespace {

constexpr std::string_view heat_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmno";

std::vector<contest::EntrantId> in_page_order(const store::Summary& summary) {
  const auto& field = summary.setup.field;
  std::vector<std::size_t> places(field.size(), field.size());
  for (std::size_t place = 0; place < summary.standings.size(); ++place) {
    places[summary.standings[place].entrant] = place;
  }
  std::vector<contest::EntrantId> entrants(field.size());
  std::iota(entrants.begin(), entrants.end(), 0);
  std::ranges::sort(entrants, {}, [&](contest::EntrantId entrant) {
    return std::tie(places[entrant], field[entrant].name);
  });
  return entrants;
}

char nearest_heat_letter(const std::vector<double>& levels, double value) {
  if (levels.front() == levels.back()) return heat_letters[levels.size() / 2];
  auto above = std::lower_bound(levels.begin() + 1, levels.end() - 1, value);
  if (value - above[-1] < *above - value) --above;
  return heat_letters[above - levels.begin()];
}

// Returns the mean score or the share of wins. Returns nothing if there are no games.
std::optional<double> mean_result(const contest::Tally& tally, bool by_score) {
  if (tally.games() == 0) return std::nullopt;
  const double sum = by_score ? static_cast<double>(tally.score)
                              : static_cast<double>(tally.merit(contest::Ranking::by_wins)) / 2;
  return sum / static_cast<double>(tally.games());
}

// Returns the mean result that each letter of the heat map stands for.
std::vector<double> heat_levels(const PageEntrants& entrants, bool by_score) {
  double low = by_score ? HUGE_VAL : 0;
  double high = by_score ? -HUGE_VAL : 1;
  for (Row row = 0; by_score && row < entrants.ids.size(); ++row) {
    for (Row column = 0; column < entrants.ids.size(); ++column) {
      const auto mean = mean_result(entrants.tally_between(row, column), by_score);
      if (!mean) continue;
      low = std::min(low, *mean);
      high = std::max(high, *mean);
    }
  }
  if (low > high) low = high = 0;
  std::vector<double> levels;
  for (std::size_t level = 0; level < heat_letters.size(); ++level) {
    double offset = 2.0 * static_cast<double>(level) / (heat_letters.size() - 1) - 1;
    // Scores get finer levels near the middle. Otherwise one very large win would make all other
    // matches look even.
    if (by_score) offset *= std::abs(offset);
    levels.push_back(std::midpoint(low, high) + offset * (high - low) / 2);
  }
  return levels;
}

}  // namespace

PageEntrants::PageEntrants(const store::Results& results, const store::Summary& summary)
    : ids(in_page_order(summary)), rows(ids.size()), meetings(ids.size()) {
  for (Row row = 0; row < ids.size(); ++row) rows[ids[row]] = row;
  store::for_each_game(results, false, [&](const auto& /*place*/, const store::StoredGame& game) {
    meetings.add(game.slot, game.record);
  });
}

contest::Tally PageEntrants::tally_between(Row one, Row other) const {
  const auto* meeting = meetings.of(contest::pair_of(ids[one], ids[other]));
  return meeting != nullptr ? meeting->tally_of(ids[one]) : contest::Tally();
}

Json heat_map_json(const PageEntrants& entrants, bool by_score) {
  const auto levels = heat_levels(entrants, by_score);
  auto texts = Json::array();
  for (Row row = 0; row < entrants.ids.size(); ++row) {
    std::string text;
    int unmet = 0;
    for (Row column = 0; column < entrants.ids.size(); ++column) {
      const auto mean = mean_result(entrants.tally_between(row, column), by_score);
      if (!mean) {
        ++unmet;
        continue;
      }
      if (unmet > 0) text += std::to_string(std::exchange(unmet, 0));
      text += nearest_heat_letter(levels, *mean);
    }
    texts.push_back(text);
  }
  return Json::object(
      {{"letters", heat_letters}, {"levels", json_array(levels, page_number)}, {"rows", texts}});
}

}  // namespace arena::views
