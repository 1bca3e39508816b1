#include "features/server/timestamp.hpp"

#include <fmt/chrono.h>

#include <chrono>
#include <cstring>
#include <ctime>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::server {

Timestamp now() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

Timestamp parse_timestamp(std::string_view text) {
  const auto refusal = [&] {
    return InputError(
        fmt::format("{} is not a date with a time. Write it as 2027-03-14 18:00 for local time, or "
                    "as 2027-03-14T18:00:00+01:00.",
                    in_quotes(text)));
  };
  std::string typed(trimmed(text));
  if (typed.size() > 10 && typed[10] == 'T') typed[10] = ' ';
  std::tm parts{};
  const char* rest = strptime(typed.c_str(), "%Y-%m-%d %H:%M", &parts);
  if (rest != nullptr && *rest == ':') rest = strptime(rest, ":%S", &parts);
  if (rest == nullptr) throw refusal();
  if (*rest == '.') rest += 1 + std::strspn(rest + 1, "0123456789");
  const bool is_local = *rest == '\0';
  if (!is_local) rest = strptime(rest, " %z", &parts);
  if (rest != typed.c_str() + typed.size() || parts.tm_year < 70) throw refusal();
  const auto offset = parts.tm_gmtoff;
  const int day = parts.tm_mday;
  parts.tm_isdst = -1;
  const auto seconds = is_local ? std::mktime(&parts) : timegm(&parts) - offset;
  // mktime and timegm turn a day that does not exist, such as 30 February, into one of the next
  // month.
  if (parts.tm_mday != day) throw refusal();
  return Timestamp{1000} * seconds;
}

std::string timestamp_text(Timestamp timestamp) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(timestamp / 1000));
}

}  // namespace arena::server
