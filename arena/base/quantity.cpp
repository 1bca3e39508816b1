#include "base/quantity.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <initializer_list>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena {
namespace {

struct Unit {
  std::string_view name;  // for parsing, this may be several spellings with spaces between them
  double size;
};

std::optional<double> parse_with_unit(std::string_view text, std::initializer_list<Unit> units) {
  std::string typed = lower_case(trimmed(text));
  // Word processors put a no-break space between a number and its unit.
  for (const std::string_view space : {"\u00A0", "\u202F"}) {
    const auto at = typed.find(space);
    if (at != std::string::npos) typed.erase(at, space.size());
  }
  for (const Unit& unit : units) {
    for (const auto& name : split(unit.name, ' ')) {
      if (!typed.ends_with(name)) continue;
      const auto number = parse_number(typed.substr(0, typed.size() - name.size()));
      if (number) return std::round(*number * unit.size);
    }
  }
  return std::nullopt;
}

std::string in_largest_unit(double amount, std::initializer_list<Unit> ascending) {
  Unit best = *ascending.begin();
  for (const Unit& unit : ascending) {
    if (amount != 0 && std::fmod(amount, unit.size) == 0) best = unit;
  }
  return number_text(amount / best.size) + std::string(best.name);
}

}  // namespace

void out_of_range(std::string_view text, const std::string& min, const std::string& max) {
  throw InputError(fmt::format("{} is out of range. Use {} to {}.", in_quotes(text), min, max));
}

std::optional<double> parse_number(std::string_view text) {
  std::string digits(trimmed(text));
  std::erase(digits, '_');
  if (digits.starts_with('+') && !digits.starts_with("+-")) digits.erase(0, 1);
  double number = 0;
  const char* end = digits.data() + digits.size();
  const auto read = std::from_chars(digits.data(), end, number);
  if (read.ec != std::errc() || read.ptr != end || !std::isfinite(number)) return std::nullopt;
  return number + 0.0;  // turns -0 into 0
}

std::int64_t parse_count(std::string_view text, std::int64_t min, std::int64_t max) {
  const auto number = parse_number(text);
  if (!number || *number != std::floor(*number)) {
    throw InputError(
        fmt::format("{} is not a whole number. Use {} to {}.", in_quotes(text), min, max));
  }
  if (*number < static_cast<double>(min) || *number > static_cast<double>(max)) {
    out_of_range(text, std::to_string(min), std::to_string(max));
  }
  return static_cast<std::int64_t>(*number);
}

Duration parse_duration(std::string_view text, Duration min, Duration max) {
  const auto nanoseconds = parse_with_unit(text, {{"ns", 1},
                                                  {"us µs μs", 1e3},
                                                  {"ms msec milliseconds", 1e6},
                                                  {"s sec second seconds", 1e9},
                                                  {"min minute minutes", 60e9},
                                                  {"h", 3600e9}});
  if (!nanoseconds) {
    throw InputError(fmt::format(
        "{} is not a time. Write a number and a unit (us, ms, s, min or h), as 100ms or 0.1s.",
        in_quotes(text)));
  }
  if (*nanoseconds < static_cast<double>(min.count()) ||
      *nanoseconds > static_cast<double>(max.count())) {
    out_of_range(text, duration_text(min), duration_text(max));
  }
  return Duration(static_cast<std::int64_t>(*nanoseconds));
}

std::uint64_t parse_size(std::string_view text, std::uint64_t min, std::uint64_t max) {
  const auto bytes = parse_with_unit(text, {{"b", 1},
                                            {"k kib", kibibyte},
                                            {"m mib", mebibyte},
                                            {"g gib", gibibyte},
                                            {"kb", 1e3},
                                            {"mb", 1e6},
                                            {"gb", 1e9}});
  if (!bytes) {
    throw InputError(
        fmt::format("{} is not a size. Write a number and a unit (MiB, GiB, MB or GB), as 256MiB.",
                    in_quotes(text)));
  }
  if (*bytes < static_cast<double>(min) || *bytes > static_cast<double>(max)) {
    out_of_range(text, size_text(min), size_text(max));
  }
  return static_cast<std::uint64_t>(*bytes);
}

std::string number_text(double number) {
  if (number == std::floor(number) && std::abs(number) < 1e18) {
    return std::to_string(static_cast<std::int64_t>(number));
  }
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr};
}

std::string duration_text(Duration duration) {
  return in_largest_unit(static_cast<double>(duration.count()),
                         {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}, {"h", 3600e9}});
}

std::string size_text(std::uint64_t bytes) {
  return in_largest_unit(static_cast<double>(bytes), {{"B", 1},
                                                      {"KiB", kibibyte},
                                                      {"MB", 1e6},
                                                      {"MiB", mebibyte},
                                                      {"GB", 1e9},
                                                      {"GiB", gibibyte}});
}

std::string measured_size_text(std::uint64_t bytes) {
  return fmt::format("{:.1f}MiB", static_cast<double>(bytes) / mebibyte);
}

std::string rough_text(Duration duration) {
  const double seconds = std::chrono::duration<double>(duration).count();
  if (seconds < 0.95) return fmt::format("{:.1f} s", std::max(seconds, 0.1));
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 90 * 60) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds >= 72 * 3600) return fmt::format("{:.0f} days", seconds / (24 * 3600));
  const auto minutes = std::lround(seconds / 600) * 10;
  if (minutes >= 600 || minutes % 60 == 0) return fmt::format("{:.0f} h", seconds / 3600);
  return fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string measured_text(Duration duration) {
  const double milliseconds = std::chrono::duration<double, std::milli>(duration).count();
  if (milliseconds >= 1000) return fmt::format("{:.2f}s", milliseconds / 1000);
  return fmt::format("{:.{}f}ms", milliseconds, milliseconds < 1 ? 3 : 1);
}

}  // namespace arena
