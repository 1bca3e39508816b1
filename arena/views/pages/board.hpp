#pragma once

#include "engine/store/summary.hpp"
#include "views/json.hpp"

namespace arena::views {

// Returns the Board of web/types.js: the standings and the stages. The contest may be unfinished.
Json board_json(const store::Summary& summary);

}  // namespace arena::views
