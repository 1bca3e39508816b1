// Runs a library that was built with a sanitizer, although the arena was built without one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace arena::debug {

bool uses_a_sanitizer(std::string_view library);

// AddressSanitizer's runtime must be loaded first. So if the library needs a runtime that this
// process lacks, `command_line` is run again with that runtime, and this does not return. Throws
// InputError if the runtime cannot be loaded.
void ensure_sanitizer_runtimes(std::string_view library, std::uint64_t memory_limit,
                               const std::vector<std::string>& command_line);

// Returns true if AddressSanitizer or valgrind is in this process.
bool is_memory_checked();

}  // namespace arena::debug
