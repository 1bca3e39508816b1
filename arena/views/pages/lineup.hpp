// Who is on a page, in which order, and how each pair did.
#pragma once

#include "engine/store/summary.hpp"
#include "views/json.hpp"

namespace arena::views {

// An entrant's index on the page: the standings, and then the unranked by name.
using Line = std::uint32_t;

class PageLineup {
 public:
  PageLineup(const store::Results& results, const store::Summary& summary);

  std::span<const contest::EntrantId> entrants() const { return entrants_; }
  Line line_of(contest::EntrantId entrant) const { return lines_[entrant]; }
  // Returns the games of `one` against `other`.
  contest::Tally tally_between(Line one, Line other) const;
  // A Heat of web/types.js.
  Json heat() const;

 private:
  // Returns the mean score or the share of wins, as the contest is ranked. None if they never met.
  std::optional<double> mean_merit(Line one, Line other) const;
  // What each level of the heat map stands for.
  std::vector<double> heat_levels() const;

  bool by_score_;
  std::vector<contest::EntrantId> entrants_;
  std::vector<Line> lines_;
  contest::Evidence meetings_;
};

}  // namespace arena::views
