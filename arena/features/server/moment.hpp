// A date with a time of day.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace arena::server {

// Milliseconds since 1970.
using Moment = std::int64_t;

Moment now();
// "2027-03-14T18:00:00+01:00" or "2027-03-14 18:00", which is local time. Throws InputError.
Moment parse_moment(std::string_view text);
// "2027-03-14T17:00:00Z"
std::string moment_text(Moment moment);

}  // namespace arena::server
