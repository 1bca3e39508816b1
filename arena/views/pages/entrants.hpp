// The entrants of a page: their order, and the results of each pair.
#pragma once

#include "engine/store/summary.hpp"
#include "views/json.hpp"

namespace arena::views {

// An entrant's index on the page. The standings come first, and then the unranked entrants by name.
using Row = std::uint32_t;

struct PageEntrants {
  PageEntrants(const store::Results& results, const store::Summary& summary);

  // Returns the games of `one` against `other`.
  contest::Tally tally_between(Row one, Row other) const;

  std::vector<contest::EntrantId> ids;  // by row
  std::vector<Row> rows;                // by id
  contest::Evidence meetings;
};

// Returns the HeatMapData of web/types.js.
Json heat_map_json(const PageEntrants& entrants, bool by_score);

}  // namespace arena::views
