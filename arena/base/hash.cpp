#include "base/hash.hpp"

#include <sodium.h>

#include <bit>

#include "base/error.hpp"

namespace arena {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are hashed as raw bytes");

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw MachineError("cannot start libsodium");
}

const unsigned char* as_bytes(const void* data) { return static_cast<const unsigned char*>(data); }

}  // namespace

Hasher::Hasher(std::string_view purpose) {
  start_sodium();
  crypto_generichash_init(&state_, nullptr, 0, sizeof(Hash));
  text(purpose);
}

Hasher::Hasher(std::string_view purpose, const Hash& key) {
  start_sodium();
  crypto_generichash_init(&state_, key.data(), key.size(), sizeof(Hash));
  text(purpose);
}

Hasher& Hasher::text(std::string_view field) {
  number(static_cast<std::int64_t>(field.size()));
  crypto_generichash_update(&state_, as_bytes(field.data()), field.size());
  return *this;
}

Hasher& Hasher::number(std::int64_t field) {
  crypto_generichash_update(&state_, as_bytes(&field), sizeof field);
  return *this;
}

Hasher& Hasher::hash(const Hash& field) {
  crypto_generichash_update(&state_, field.data(), field.size());
  return *this;
}

Hash Hasher::finish() {
  Hash result;
  crypto_generichash_final(&state_, result.data(), result.size());
  return result;
}

Hash hash_of_bytes(std::string_view bytes) {
  start_sodium();
  Hash result;
  crypto_generichash(result.data(), result.size(), as_bytes(bytes.data()), bytes.size(), nullptr,
                     0);
  return result;
}

Hash random_hash() {
  start_sodium();
  Hash result;
  randombytes_buf(result.data(), result.size());
  return result;
}

std::int64_t hash_to_number(const Hash& hash) {
  std::int64_t number = 0;
  for (int index = 0; index < 7; ++index) number = number * 256 + hash[index];
  return number;
}

std::string hex(const Hash& hash) { return hex_of_bytes(bytes_of(hash)); }

std::string hex_of_bytes(std::string_view bytes) {
  std::string digits(2 * bytes.size(), 0);
  sodium_bin2hex(digits.data(), digits.size() + 1,
                 reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  return digits;
}

std::optional<std::string> bytes_of_hex(std::string_view digits) {
  std::string bytes(digits.size() / 2, 0);
  if (sodium_hex2bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), digits.data(),
                     digits.size(), nullptr, nullptr, nullptr) != 0) {
    return std::nullopt;
  }
  return bytes;
}

}  // namespace arena
