// Running a library that was built with a sanitizer, in a program that was not.
#pragma once

#include <cstdint>
#include <string_view>

namespace arena::debug {

bool uses_a_sanitizer(std::string_view library);

// AddressSanitizer's runtime must be loaded before all else. So if the library needs a runtime that
// this process lacks, the program starts over with it, and this does not return. `memory` is the
// bot's limit. Throws InputError if the runtime cannot be had.
void ensure_sanitizer_runtimes(std::string_view library, std::uint64_t memory);

// Whether AddressSanitizer or valgrind is in this process.
bool is_memory_checked();

}  // namespace arena::debug
