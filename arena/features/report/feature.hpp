// The results page as a file.
#pragma once

#include "common/cli/feature.hpp"

namespace arena::report {

cli::Feature feature();

}  // namespace arena::report
