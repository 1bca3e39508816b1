#include "views/pages/lineup.hpp"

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

}  // namespace

PageLineup::PageLineup(const store::Results& results, const store::Summary& summary)
    : by_score_(summary.setup.game.ranking == contest::Ranking::by_score),
      entrants_(in_page_order(summary)),
      lines_(entrants_.size()),
      meetings_(entrants_.size()) {
  for (Line line = 0; line < entrants_.size(); ++line) lines_[entrants_[line]] = line;
  store::for_each_game(results, false, [&](const auto& /*place*/, const store::StoredGame& game) {
    meetings_.add(game.slot, game.record);
  });
}

contest::Tally PageLineup::tally_between(Line one, Line other) const {
  const auto* meeting = meetings_.of(contest::pair_of(entrants_[one], entrants_[other]));
  return meeting != nullptr ? meeting->tally_of(entrants_[one]) : contest::Tally();
}

std::optional<double> PageLineup::mean_merit(Line one, Line other) const {
  const auto tally = tally_between(one, other);
  if (tally.games() == 0) return std::nullopt;
  const double sum = by_score_ ? static_cast<double>(tally.score)
                               : static_cast<double>(tally.merit(contest::Ranking::by_wins)) / 2;
  return sum / static_cast<double>(tally.games());
}

std::vector<double> PageLineup::heat_levels() const {
  double least = by_score_ ? HUGE_VAL : 0;
  double most = by_score_ ? -HUGE_VAL : 1;
  for (Line row = 0; by_score_ && row < lines_.size(); ++row) {
    for (Line column = 0; column < lines_.size(); ++column) {
      const auto merit = mean_merit(row, column);
      if (!merit) continue;
      least = std::min(least, *merit);
      most = std::max(most, *merit);
    }
  }
  if (least > most) least = most = 0;
  std::vector<double> levels;
  for (std::size_t level = 0; level < heat_letters.size(); ++level) {
    double lean = 2.0 * static_cast<double>(level) / (heat_letters.size() - 1) - 1;
    // Scores get finer levels near the middle, or one rout would make all other matches look even.
    if (by_score_) lean *= std::abs(lean);
    levels.push_back(std::midpoint(least, most) + lean * (most - least) / 2);
  }
  return levels;
}

Json PageLineup::heat() const {
  const auto levels = heat_levels();
  auto rows = Json::array();
  for (Line row = 0; row < lines_.size(); ++row) {
    std::string text;
    int unmet = 0;
    for (Line column = 0; column < lines_.size(); ++column) {
      const auto merit = mean_merit(row, column);
      if (!merit) {
        ++unmet;
        continue;
      }
      if (unmet > 0) text += std::to_string(std::exchange(unmet, 0));
      text += nearest_heat_letter(levels, *merit);
    }
    rows.push_back(text);
  }
  return Json::object(
      {{"letters", heat_letters}, {"levels", json_array(levels, page_number)}, {"rows", rows}});
}

}  // namespace arena::views
