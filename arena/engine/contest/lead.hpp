// Whether a difference is more than chance.
#pragma once

#include <cstdint>
#include <optional>

namespace arena::contest {

// The standard errors on either side that make a 95% interval.
constexpr double z95 = 1.959963984540054;

// With its 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// Over another entrant or a threshold, with how much of it chance could give.
struct Lead {
  double size = 0;
  double margin = 0;

  bool is_clear() const { return size > margin; }
};

// As z95, for a variance that is itself estimated.
double t95(double degrees_of_freedom);

// About how many more games would make it clear, should it hold. None if there is no lead.
std::optional<std::int64_t> games_to_show(Lead lead, double games);

}  // namespace arena::contest
