// Shards cannot talk to each other. If no seed is configured, they derive one from a secret file.
#pragma once

#include <filesystem>

#include "base/hash.hpp"

namespace arena::runner {

constexpr const char* shard_secret_name = "shards.secret";

// Reads the secret. The first shard to call this creates the file. Throws InputError.
Hash shard_secret_in(const std::filesystem::path& folder);

}  // namespace arena::runner
