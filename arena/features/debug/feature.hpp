// A bot's recorded game, where a debugger can follow.
#pragma once

#include "common/cli/feature.hpp"

namespace arena::debug {

cli::Feature feature();

}  // namespace arena::debug
