#pragma once

#include "base/hash.hpp"
#include "features/server/url.hpp"

namespace arena::server {

// Returns 160 random bits, in hexadecimal.
std::string random_token();
// Returns a token that is always the same for the same random text.
std::string token_from(std::string_view random);
// Returns 60 random bits in a form that is easy to read from a projector: "7KQ2-M9XD-4HTB".
std::string random_join_code();
// Returns the hash that is stored in place of a token or a join code. It ignores letter case,
// spaces and dashes, and reads O as 0, and I and L as 1. A fast hash is enough, because the secrets
// are random.
Hash hash_secret(std::string_view typed);

// Returns a short text that changes with a secret, and does not help to guess it. A page that holds
// a secret can tell by its tag whether it is still valid.
inline std::string tag_of(const Hash& digest) {
  return hex(Hasher("tag").hash(digest).finish()).substr(0, 6);
}

// A link has its token after the #. Browsers never send that part, so no proxy can log it.
inline std::string team_link(const Url& url, const std::string& token) {
  return url.text() + "team#token=" + token;
}

inline std::string admin_link(const Url& url, const std::string& token) {
  return url.text() + "admin#token=" + token;
}

}  // namespace arena::server
