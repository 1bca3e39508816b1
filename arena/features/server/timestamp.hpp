// Reads and writes points in time, such as a deadline.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace arena::server {

// Milliseconds since 1970.
using Timestamp = std::int64_t;

Timestamp now();
// Reads "2027-03-14T18:00:00+01:00", or "2027-03-14 18:00" as local time. Throws InputError.
Timestamp parse_timestamp(std::string_view text);
// Returns the time in UTC, such as "2027-03-14T17:00:00Z".
std::string timestamp_text(Timestamp timestamp);

}  // namespace arena::server
