// Folders to start a bot, a contest or a game from.
#pragma once

#include "common/cli/feature.hpp"

namespace arena::starter {

cli::Feature feature();

}  // namespace arena::starter
