#include "engine/contest/lead.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

#include "engine/contest/schedule.hpp"

namespace arena::contest {

double t95(double degrees_of_freedom) {
  using Doubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  static const auto table = [] {
    std::array<double, 500> values{};
    for (std::size_t index = 0; index < values.size(); ++index) {
      const boost::math::students_t_distribution<double, Doubles> t(static_cast<double>(index + 1));
      values[index] = quantile(t, 0.975);
    }
    return values;
  }();
  return table[static_cast<std::size_t>(std::clamp<double>(degrees_of_freedom, 1, table.size())) -
               1];
}

// The margin shrinks with the square root of the games. The result is rounded up to two digits.
std::optional<std::int64_t> games_to_confirm(Lead lead, double games) {
  if (lead.size <= lead.margin * 1e-6 || games == 0) return std::nullopt;
  const double more = std::max(1.0, games * (std::pow(lead.margin / lead.size, 2) - 1));
  if (more > max_games) return std::nullopt;
  const double unit = std::max(2.0, std::pow(10, std::floor(std::log10(more)) - 1));
  return std::llround(std::ceil(more / unit) * unit);
}

}  // namespace arena::contest
