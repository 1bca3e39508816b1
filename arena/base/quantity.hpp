// Numbers as people type them, for flags and the configuration alike. Bad ones throw InputError.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arena {

using Duration = std::chrono::nanoseconds;

constexpr std::uint64_t kibibyte = 1024;
constexpr std::uint64_t mebibyte = 1024 * kibibyte;
constexpr std::uint64_t gibibyte = 1024 * mebibyte;

[[noreturn]] void out_of_range(std::string_view text, const std::string& least,
                               const std::string& most);

// A finite decimal number: "-3", "0.25", "1e6", "1_000".
std::optional<double> parse_number(std::string_view text);
std::int64_t parse_count(std::string_view text, std::int64_t least, std::int64_t most);
// "100ms", "100 ms", "0.1s", "2min"
Duration parse_duration(std::string_view text, Duration least, Duration most);
// "256MiB", "0.5 GiB", "100MB"
std::uint64_t parse_size(std::string_view text, std::uint64_t least, std::uint64_t most);

// The shortest text that parses back to the same number; whole numbers are written out.
std::string number_text(double number);
// These parse back to the same quantity.
std::string duration_text(Duration duration);
std::string size_text(std::uint64_t bytes);

// Rounded, for a person: "0.015ms", "41.2ms", "1.50s".
std::string measured_text(Duration duration);

}  // namespace arena
