#include "features/classroom/moments.hpp"

#include <fmt/chrono.h>

#include <cstring>
#include <ctime>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {

Moment parse_moment(const std::string& text) {
  const auto refusal = [&](const char* reason) {
    return InputError(
        fmt::format("{} {}. Write it as \"2027-03-14 23:59 +01:00\", with your offset from UTC on "
                    "that day.",
                    in_quotes(text), reason));
  };
  std::tm parts{};
  parts.tm_sec = 59;
  const char* rest = text.c_str();
  const auto take = [&](const char* format) {
    const char* after = strptime(rest, format, &parts);
    if (after != nullptr) rest = after;
    return after != nullptr;
  };
  if (!take(" %Y-%m-%d") || parts.tm_year < 71 || parts.tm_year > 200) throw refusal("is no date");
  if (!take("T%H:%M") && !take(" %H:%M")) throw refusal("has no time of day");
  if (take(":%S") && take(".")) rest += std::strspn(rest, "0123456789");
  // This machine's own zone is no safe guess: in a container it is UTC.
  if (trimmed(rest).empty()) throw refusal("has no time zone");
  if (!take(" UTC%z") && !take(" %z")) take(" UTC");
  if (!trimmed(rest).empty()) throw refusal("does not end in an offset from UTC");
  using namespace std::chrono;
  const auto date = year(1900 + parts.tm_year) / (1 + parts.tm_mon) / parts.tm_mday;
  if (!date.ok()) throw refusal("is no day of the calendar");
  return sys_days(date) + hours(parts.tm_hour) + minutes(parts.tm_min) +
         seconds(parts.tm_sec - parts.tm_gmtoff);
}

std::string moment_text(Moment moment) {
  return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(moment.time_since_epoch().count()));
}

}  // namespace arena::classroom
