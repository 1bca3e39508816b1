// A module of its own, so that libdw is loaded only when there is a crash to explain.
#pragma once

#include <cstdint>
#include <span>
#include <string>

// Gives the first few places of the trace that lie in the author's own source, innermost first, as
// "bot.c:12 in choose" and one a line.
extern "C" void arena_find_lines(std::span<char> library, std::span<const std::uint64_t> trace,
                                 std::string& lines);
