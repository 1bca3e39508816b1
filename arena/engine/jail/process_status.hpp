// Reads the fields of /proc/PID/status. `name` includes the colon, as in "VmRSS:".
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace arena::jail {

// Returns an empty string if the field is missing. A dead process has no memory fields.
std::string status_field(pid_t process, std::string_view name);
std::uint64_t status_bytes(pid_t process, std::string_view name);

}  // namespace arena::jail
