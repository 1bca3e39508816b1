#pragma once

#include <sodium/crypto_generichash.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arena {

using Hash = std::array<unsigned char, 32>;

// Computes BLAKE2b-256 of a sequence of fields. The texts "ab", "c" and "a", "bc" hash differently.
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

// Returns the same hash as `b2sum -l 256`.
Hash hash_of_bytes(std::string_view bytes);
// Returns 32 bytes from the system's secure random generator.
Hash random_hash();
std::string hex(const Hash& hash);
std::string hex_of_bytes(std::string_view bytes);
// Returns nothing unless there are two hexadecimal digits for each byte.
std::optional<std::string> bytes_of_hex(std::string_view digits);
// Returns the first 56 bits as a number, which is the same on any machine.
std::int64_t hash_to_number(const Hash& hash);

inline std::string_view bytes_of(const Hash& hash) {
  return {reinterpret_cast<const char*>(hash.data()), hash.size()};
}

}  // namespace arena
