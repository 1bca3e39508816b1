#pragma once

#include "report/json_text.hpp"
#include "report/page.hpp"

namespace arena::report {

struct PageData {
  JsonText json;  // a PackedReport of web/types.js
  PageContents contents;
};

// As for page_of. The standings, the entrants' totals and the heat map are never left out.
PageData data_of_page(const store::Results& results, const store::Summary& summary,
                      const run::Replayer* replayer, std::size_t most_bytes,
                      const run::Progress& progress);

}  // namespace arena::report
