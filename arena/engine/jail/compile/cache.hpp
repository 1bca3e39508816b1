// What was compiled before, in $XDG_CACHE_HOME/arena or ~/.cache/arena. A cache that is missing,
// damaged, full or somebody else's only costs time.
#pragma once

#include <filesystem>
#include <optional>

#include "base/hash.hpp"
#include "engine/jail/compile/job.hpp"

namespace arena::compile {

std::optional<Outcome> recall(const Hash& key);
void remember(const Hash& key, const Outcome& outcome);

// Keeps the bytes as a plain file, and gives its path. None if there is no cache to keep it in.
std::optional<std::filesystem::path> keep_file(const std::string& name, std::string_view bytes);

}  // namespace arena::compile
