// This is a separate module, so that libdw is loaded only when it is needed.
#pragma once

#include <cstdint>
#include <span>
#include <string>

// Appends the first few places of the trace that are in the author's own source to `lines`. Each is
// a line such as "bot.c:12 in choose", and the innermost call comes first.
extern "C" void arena_find_lines(std::span<char> library, std::span<const std::uint64_t> trace,
                                 std::string& lines);
