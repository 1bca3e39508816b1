#include "engine/plugin/clock_readings.hpp"

namespace arena::plugin {
namespace {

// No honest run comes near these two, and below them no calculation overflows.
constexpr std::int64_t max_units = std::int64_t{1} << 36;
constexpr int max_number_bits = 49;

void append_number(std::string& bytes, std::uint64_t number) {
  for (; number >= 128; number >>= 7) bytes += static_cast<char>(number % 128 + 128);
  bytes += static_cast<char>(number);
}

std::optional<std::int64_t> take_number(std::string_view& bytes) {
  std::int64_t number = 0;
  for (int shift = 0; shift < max_number_bits && !bytes.empty(); shift += 7) {
    const std::int64_t byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= byte % 128 << shift;
    if (byte < 128) return number;
  }
  return std::nullopt;
}

}  // namespace

void append_correction(std::string& readings, Correction correction) {
  append_number(readings, 2 * correction.gap + (correction.starts_move ? 1 : 0));
  append_number(readings, correction.units);
}

std::optional<Correction> take_correction(std::string_view& readings) {
  const auto first = take_number(readings);
  const auto units = take_number(readings);
  if (!first || !units || *first < 2) return std::nullopt;
  return Correction{*first % 2 == 1, *first / 2, *units};
}

std::optional<std::vector<MoveReadings>> moves_in(std::string_view readings) {
  std::vector<MoveReadings> moves;
  std::int64_t all_units = 0;
  for (auto rest = readings; !rest.empty();) {
    const auto offset = readings.size() - rest.size();
    const auto correction = take_correction(rest);
    if (!correction || (moves.empty() && !correction->starts_move)) return std::nullopt;
    all_units += correction->units;
    if (correction->starts_move) {
      const auto number = (moves.empty() ? -1 : moves.back().number) + correction->gap;
      moves.push_back({number, correction->units, 0, offset});
    } else {
      moves.back().units += correction->units;
    }
    if (all_units > max_units || moves.back().number >> max_number_bits != 0) return std::nullopt;
  }
  return moves;
}

std::string_view readings_before(std::int64_t move, std::string_view readings) {
  for (const auto& one : moves_in(readings).value_or(std::vector<MoveReadings>())) {
    if (one.number >= move) return readings.substr(0, one.offset);
  }
  return readings;
}

Duration total_time(const std::vector<MoveReadings>& moves, const TimeLimits& limits) {
  std::int64_t units = 0;
  for (const auto& move : moves) {
    if (move.number > 0) units += move.missed_units + move.units;
  }
  return units * limits.unit();
}

}  // namespace arena::plugin
