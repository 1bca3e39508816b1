#pragma once

#include <string>

#include "base/hash.hpp"

namespace arena::server {

// 160 random bits.
std::string draw_token();
// 60 random bits, to be read off a wall: "7KQ2-M9XD-4HTB".
std::string draw_join_code();
// All that is stored of either. It is the same for any letter case, spacing and dashes, and for
// letters that look like digits. Being random, neither needs a slow hash.
Hash digest_of_secret(std::string_view typed);

}  // namespace arena::server
