// Captures what a bot prints. The seccomp filter traps each write, and the bytes go into a ring
// buffer and not to a descriptor. So printing cannot block or fail, and costs the same whether or
// not anyone reads it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/jail/worker/registers.hpp"

namespace arena::jail {

// Gives stdout a large buffer, because each write costs a trap.
void buffer_output();
void flush_output();

// Emulates a trapped write or writev, and returns its result. Returns nothing for other calls.
std::optional<long> answer_write(int call, const Registers& registers);

// The number of bytes printed so far, including those that are no longer in the buffer.
std::uint64_t printed_size();
// Returns up to `max_size` of the last bytes, in two pieces because the buffer wraps around.
std::array<std::string_view, 2> last_printed(std::uint64_t max_size);

}  // namespace arena::jail
