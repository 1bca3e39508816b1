// Shards cannot talk to each other. Without a configured seed, they agree on one by a secret file.
#pragma once

#include <filesystem>

#include "base/hash.hpp"

namespace arena::runner {

constexpr const char* shard_secret_name = "shards.secret";

// The first shard that asks makes it in that folder. Throws InputError.
Hash shard_secret_in(const std::filesystem::path& folder);

}  // namespace arena::runner
