// A cache of compiled sources, in $XDG_CACHE_HOME/arena or ~/.cache/arena. If it is missing,
// damaged, full or owned by another user, compiling still works and only takes longer.
#pragma once

#include <filesystem>
#include <optional>

#include "base/hash.hpp"
#include "engine/jail/compile/job.hpp"

namespace arena::compile {

// These two keep any bytes under a key. Loading returns nothing if they are gone or damaged.
std::optional<std::string> load_cached(const Hash& key);
void save_cached(const Hash& key, const std::string& bytes);

std::optional<Outcome> load_outcome(const Hash& key);
void save_outcome(const Hash& key, const Outcome& outcome);

// Saves the bytes as a plain file in the cache, and returns its path. Returns nothing if that
// fails.
std::optional<std::filesystem::path> keep_file(const std::string& name, std::string_view bytes);
// Returns true if `keep_file` has saved a file of that name.
bool has_kept(const std::string& name);

}  // namespace arena::compile
