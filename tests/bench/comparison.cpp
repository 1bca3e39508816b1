#include "bench/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace arena::bench {

void Comparison::print(const std::string& work) const {
  const auto middle = [&](auto figure) {
    std::vector<double> figures;
    figures.reserve(repeats_.size());
    for (const auto& repeat : repeats_) figures.push_back(std::invoke(figure, repeat));
    return median(figures);
  };
  const double round = middle(&Rounds::arena);
  const double of_pipe = middle([](const Rounds& one) { return one.arena / one.pipe; });
  const double of_direct = middle([](const Rounds& one) { return one.arena / one.direct; });
  fmt::print(
      "{}\n  {:.2f} s, {:.1f} ns a round: {} pipe ({:.0f} ns), {:.1f} x direct ({:.1f} ns)\n", work,
      round * rounds_, 1e9 * round,
      of_pipe < 0.5 ? fmt::format("{:.0f} x faster than", 1 / of_pipe)
                    : fmt::format("{:.2f} x", of_pipe),
      1e9 * middle(&Rounds::pipe), of_direct, 1e9 * middle(&Rounds::direct));
}

}  // namespace arena::bench
