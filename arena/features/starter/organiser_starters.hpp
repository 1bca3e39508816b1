// The starters of `arena new --contest` and `arena new --rules`.
#pragma once

#include "common/starters/starter.hpp"

namespace arena::starter {

// Returns the files of a new contest, which is named after `folder`. Throws InputError.
starters::Starter contest_starter(const admission::Catalogue& catalogue,
                                  const starters::GameChoice& game,
                                  const std::filesystem::path& folder);

// Returns the files of a new game, which is named after `folder`.
starters::Starter game_starter(const admission::Catalogue& catalogue,
                               const std::filesystem::path& folder);

}  // namespace arena::starter
