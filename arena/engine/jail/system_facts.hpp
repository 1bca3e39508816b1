// What kind of system this is, for advice that fits it.
#pragma once

#include <optional>
#include <string>

namespace arena::jail {

// For example "6.1.0-18-amd64".
std::string kernel_release();
bool kernel_is_at_least(int major, int minor);
// Reads a number under /proc/sys. Returns nothing if this kernel has no such setting.
std::optional<long> kernel_setting(const std::string& name);
// Containers and hardened services put a seccomp filter around their processes.
bool calls_are_filtered();

// A sentence for a machine on which Landlock is missing or does not work.
std::string how_to_get_landlock();

}  // namespace arena::jail
