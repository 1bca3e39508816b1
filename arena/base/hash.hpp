#pragma once

#include <sodium/crypto_generichash.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace arena {

using Hash = std::array<unsigned char, 32>;

// BLAKE2b-256 over a sequence of fields. Fields of different lengths cannot run into each other.
class Hasher {
 public:
  // `purpose` keeps the hashes that are made for different uses apart.
  explicit Hasher(std::string_view purpose);
  Hasher(std::string_view purpose, const Hash& key);

  Hasher& text(std::string_view field);
  Hasher& number(std::int64_t field);
  Hasher& hash(const Hash& field);
  Hash finish();

 private:
  crypto_generichash_state state_{};
};

// As `b2sum -l 256` gives it.
Hash hash_of_bytes(std::string_view bytes);
// From the system's generator.
Hash random_hash();
std::string hex(const Hash& hash);
// 56 of its bits, the same on any machine.
std::int64_t number_from(const Hash& hash);

inline std::string_view bytes_of(const Hash& hash) {
  return {reinterpret_cast<const char*>(hash.data()), hash.size()};
}

}  // namespace arena
