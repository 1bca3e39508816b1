// Helps to tell whether a difference is larger than chance could explain.
#pragma once

#include <cstdint>
#include <optional>

namespace arena::contest {

// A 95% interval reaches this many standard errors to each side.
constexpr double z95 = 1.959963984540054;

// A value with its 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// A lead over another entrant or over a threshold. Chance alone could give a lead of `margin`.
struct Lead {
  double size = 0;
  double margin = 0;

  bool is_clear() const { return size > margin; }
};

// Use this instead of z95 when the variance is itself an estimate (Student's t).
double t95(double degrees_of_freedom);

// Returns about how many more games would make the lead clear, or none if there is no lead.
std::optional<std::int64_t> games_to_confirm(Lead lead, double games);

}  // namespace arena::contest
