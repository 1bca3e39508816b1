#include "views/evidence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/words.hpp"

namespace arena::views {

std::string share_text(const contest::WinShare& share) {
  return fmt::format("{:.1f}% ({:.1f}% to {:.1f}%)", 100 * share.value, 100 * share.low,
                     100 * share.high);
}

int decimals_for(double spread) { return spread >= 1000 ? 0 : spread >= 10 ? 1 : 2; }

std::string score_text(double score, int decimals) {
  if (std::abs(score) >= 1e18) return fmt::format("{:.3g}", score);
  const auto digits = fmt::format("{:.{}f}", std::abs(score), decimals);
  const auto point = std::min(digits.find('.'), digits.size());
  const bool is_negative = score < 0 && digits.find_first_not_of("0.") != std::string::npos;
  return fmt::format("{}{}{}", is_negative ? "-" : "", grouped(std::stoll(digits.substr(0, point))),
                     digits.substr(point));
}

std::string first_seat_text(const contest::WinShare& share, int seats) {
  if (seats > 2)
    return fmt::format("Of any two seats, the earlier was ahead {} of the time.\n",
                       share_text(share));
  return fmt::format("The first seat took {} of the wins.\n", share_text(share));
}

std::string repeats_text(const std::string& who, const std::vector<plugin::Assignment>& settings) {
  const auto opening = std::ranges::find(settings, "opening", &plugin::Assignment::key);
  std::string advice = "A random opening would vary them, but this game has no `opening`.";
  if (opening != settings.end()) {
    advice = opening->value == "0" ? "Vary them with random first moves: --set opening=2"
                                   : "Vary them with a longer `opening`.";
  }
  return fmt::format(
      "{} played the same game again and again in each seat. Repeats are not new evidence.\n{}\n",
      who, advice);
}

Json range_json(double value, double low, double high) {
  return {{"value", rounded_for_output(value)},
          {"low", rounded_for_output(low)},
          {"high", rounded_for_output(high)}};
}

Json share_json(const contest::WinShare& share) {
  return range_json(share.value, share.low, share.high);
}

}  // namespace arena::views
