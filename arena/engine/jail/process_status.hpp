// The fields of /proc/PID/status. `name` ends in its colon.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace arena::jail {

// Empty if there is no such field, as for the memory of a process that has died.
std::string status_field(pid_t process, std::string_view name);
std::uint64_t status_bytes(pid_t process, std::string_view name);

}  // namespace arena::jail
