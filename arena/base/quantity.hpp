// Numbers as people type them, in flags and in the configuration. A bad one throws InputError.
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

[[noreturn]] void out_of_range(std::string_view text, const std::string& min,
                               const std::string& max);

// Reads "-3", "0.25", "1e6" or "1_000". Returns nothing if the text is not a finite number.
std::optional<double> parse_number(std::string_view text);
std::int64_t parse_count(std::string_view text, std::int64_t min, std::int64_t max);
// "100ms", "100 ms", "0.1s", "2min"
Duration parse_duration(std::string_view text, Duration min, Duration max);
// "256MiB", "0.5 GiB", "100MB"
std::uint64_t parse_size(std::string_view text, std::uint64_t min, std::uint64_t max);

// Returns the shortest text that parses back to the same number. A whole number has no exponent.
std::string number_text(double number);
// These parse back to the same quantity.
std::string duration_text(Duration duration);
std::string size_text(std::uint64_t bytes);

// Returns a rounded time for a person to read: "0.015ms", "41.2ms", "1.50s".
std::string measured_text(Duration duration);
// Returns an estimated time for a person to read: "40 s", "12 min", "3 h 10 min", "5 days".
std::string rough_text(Duration duration);
// Returns a rounded size for a person to read: "0.3MiB".
std::string measured_size_text(std::uint64_t bytes);

}  // namespace arena
