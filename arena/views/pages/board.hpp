#pragma once

#include "views/pages/json_text.hpp"
#include "engine/store/summary.hpp"

namespace arena::views {

// A Board of web/types.js.
JsonText board_of(const store::Summary& summary);

}  // namespace arena::views
