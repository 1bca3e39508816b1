#include "features/server/tokens.hpp"

#include "base/unicode.hpp"

namespace arena::server {

std::string random_token() { return token_from(hex(random_hash())); }

std::string token_from(std::string_view random) {
  return hex(Hasher("token").text(random).finish()).substr(0, 40);
}

std::string random_join_code() {
  constexpr std::string_view crockfords_digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  const auto random = random_hash();
  std::string code;
  for (int index = 0; index < 12; ++index) {
    if (index > 0 && index % 4 == 0) code += '-';
    code += crockfords_digits[random[index] % 32];
  }
  return code;
}

Hash hash_secret(std::string_view typed) {
  // The length is limited, because case folding takes quadratic time on a long run of accents.
  constexpr std::size_t max_length = 200;
  std::string plain;
  for (const char letter : folded(typed.substr(0, max_length))) {
    if (letter == 'o') {
      plain += '0';
    } else if (letter == 'i' || letter == 'l') {
      plain += '1';
    } else if (letter != '-' && letter != ' ') {
      plain += letter;
    }
  }
  return Hasher("secret").text(plain).finish();
}

}  // namespace arena::server
