// Who is on a page, in which order, and how each pair did.
#pragma once

#include "engine/store/summary.hpp"
#include "views/pages/json_text.hpp"

namespace arena::views {

// An entrant's index on the page: the standings, and then the unranked by name.
using Line = std::uint32_t;

class PageLineup {
 public:
  PageLineup(const store::Results& results, const store::Summary& summary);

  std::span<const contest::EntrantId> entrants() const { return entrants_; }
  Line line_of(contest::EntrantId entrant) const { return lines_[entrant]; }
  std::uint32_t games_between(Line one, Line other) const { return merits_[{one, other}].games; }
  // A Heat of web/types.js.
  JsonText heat() const;

 private:
  struct Merit {
    std::uint32_t games = 0;
    double sum = 0;  // of scores or of wins, as the contest is ranked
  };

  // What each level of the heat map stands for.
  std::vector<double> heat_levels() const;

  bool by_score_;
  std::vector<contest::EntrantId> entrants_;
  std::vector<Line> lines_;
  contest::PairTable<Merit> merits_;  // of a line against another, in either order
};

}  // namespace arena::views
