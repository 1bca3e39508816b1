// What a bot prints. It never leaves the worker by a descriptor: the filter traps the write, and
// the bytes go into a ring. So printing cannot block or fail, and costs the same whoever is
// listening.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/jail/native/registers.hpp"

namespace arena::jail {

// Gives stdout a large buffer, because each write costs a trap.
void buffer_output();
void flush_output();

// The result of a trapped system call that writes.
std::optional<long> answer_write(int call, const Registers& registers);

// The bytes printed so far, kept or not.
std::uint64_t printed_size();
// The last `most` of them, or as many as the ring has, in two pieces.
std::array<std::string_view, 2> last_printed(std::uint64_t most);

}  // namespace arena::jail
