#pragma once

#include "engine/store/summary.hpp"
#include "views/json.hpp"

namespace arena::views {

// Returns the Board of web/types.js: the standings and the stages. The contest may be unfinished.
Json board_json(const store::Summary& summary);

// Returns the Tie of web/types.js.
Json tie_json(const store::Setup& setup, const contest::Pairing& tie);

}  // namespace arena::views
