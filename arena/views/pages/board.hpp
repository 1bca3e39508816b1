#pragma once

#include "engine/store/summary.hpp"
#include "views/pages/json_text.hpp"

namespace arena::views {

// A Board of web/types.js.
JsonText board_of(const store::Summary& summary);

}  // namespace arena::views
