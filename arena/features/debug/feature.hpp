// `arena debug` plays a bot's recorded game again, so that a debugger can follow it.
#pragma once

#include "common/cli/feature.hpp"

namespace arena::debug {

cli::Feature feature();

}  // namespace arena::debug
