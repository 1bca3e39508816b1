// What a process gives up for good, and for its children too. Both throw MachineError.
#pragma once

#include <cstdint>

namespace arena::jail {

// `action` follows "cannot" in the message.
void set_limit(int resource, std::uint64_t amount, const char* action);

// Root's capabilities too, which no program that it starts gets back.
void drop_privileges();

}  // namespace arena::jail
