#pragma once

#include "base/file_tree.hpp"
#include "engine/admission/catalogue.hpp"
#include "engine/contest/limits.hpp"

namespace arena::starters {

// Returns the folder `arena` of a Python starter: the SDK, recorded games, and the types of the
// game's view and orders for editors.
Files python_kit(const admission::Catalogue& catalogue, const plugin::Rules& rules,
                 const contest::Limits& limits);

}  // namespace arena::starters
