#pragma once

#include "views/pages/page.hpp"

namespace arena::views {

struct PageData {
  std::string json;  // a PackedReport of web/types.js
  PageContents contents;
};

// As for page_of. The standings, the entrants' totals and the heat map are never left out.
PageData data_of_page(const store::Results& results, const store::Summary& summary,
                      const runner::Replayer* replayer, std::size_t most_bytes,
                      const runner::Progress& progress);

}  // namespace arena::views
