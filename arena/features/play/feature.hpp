// `arena play` lets a person play at the terminal.
#pragma once

#include "common/cli/feature.hpp"

namespace arena::play {

cli::Feature feature();

}  // namespace arena::play
