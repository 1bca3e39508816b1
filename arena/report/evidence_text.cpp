#include "report/evidence_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace arena::report {

std::string share_text(const contest::Share& share) {
  return fmt::format("{:.1f}% ({:.1f}% to {:.1f}%)", 100 * share.value, 100 * share.low,
                     100 * share.high);
}

std::string elo_text(double elo, double error) {
  return fmt::format("{:+} ±{}", std::llround(elo), std::llround(contest::z95 * error));
}

std::string first_seat_text(const contest::Share& share) {
  return "The first seat took " + share_text(share) + " of the wins.\n";
}

std::string repeats_text(const std::string& who, const std::vector<plugin::Assignment>& settings) {
  const auto opening = std::ranges::find(settings, "opening", &plugin::Assignment::key);
  std::string advice = "A random opening would vary them, but this game has no `opening`.";
  if (opening != settings.end()) {
    advice = opening->value == "0" ? "Vary them with random first moves: --set opening=2"
                                   : "Vary them with a longer `opening`.";
  }
  return who +
         " played the same game again and again in each seat. Repeats are not new evidence.\n" +
         advice + "\n";
}

}  // namespace arena::report
