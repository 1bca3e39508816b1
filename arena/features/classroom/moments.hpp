// Deadlines, and the times at which work was handed in.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace arena::classroom {

using Moment = std::chrono::sys_seconds;
using Delay = std::chrono::seconds;

constexpr std::int64_t max_days_late = 10'000;

// Reads "2027-03-14 23:59 +01:00", also with a T, seconds, a fraction or a Z. Without seconds, it
// returns the last second of that minute. Throws InputError.
Moment parse_moment(const std::string& text);

// "2027-03-14 22:59:59 UTC"
std::string moment_text(Moment moment);

// Counts each day that has begun, so one second is one day.
inline std::int64_t days_begun(Delay delay) {
  return std::max<std::int64_t>(0, std::chrono::ceil<std::chrono::days>(delay).count());
}

}  // namespace arena::classroom
