// What was compiled before, in $XDG_CACHE_HOME/arena or ~/.cache/arena. A cache that is missing,
// damaged, full or somebody else's only costs time.
#pragma once

#include <optional>

#include "base/hash.hpp"
#include "compile/job.hpp"

namespace arena::compile {

std::optional<Outcome> recall(const Hash& key);
void remember(const Hash& key, const Outcome& outcome);

}  // namespace arena::compile
