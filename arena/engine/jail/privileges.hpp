// Restrictions that are permanent and that child processes inherit. Both functions throw
// MachineError.
#pragma once

#include <cstdint>

namespace arena::jail {

// Sets the soft and the hard limit. `action` follows "cannot" in the error message.
void set_limit(int resource, std::uint64_t amount, const char* action);

// Drops all capabilities, even root's. No program that this process starts can regain them.
void drop_privileges();

}  // namespace arena::jail
