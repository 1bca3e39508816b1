#pragma once

#include "report/json_text.hpp"
#include "store/summary.hpp"

namespace arena::report {

// A Board of web/types.js.
JsonText board_of(const store::Summary& summary);

}  // namespace arena::report
