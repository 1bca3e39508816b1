#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "bench/bench.hpp"

int main(int count, char** words) try {
  namespace bench = arena::bench;
  const std::array benchmarks = {std::pair{"timeouts", &bench::time_timeouts},
                                 std::pair{"scale", &bench::time_scale}};
  const std::vector<std::string> wanted(words + 1, words + count);
  const auto folder = bench::build_dir / "bench";
  bool any = false;
  for (const auto& [name, time] : benchmarks) {
    if (!wanted.empty() && std::ranges::count(wanted, name) == 0) continue;
    fmt::print("{}{}\n", std::exchange(any, true) ? "\n" : "", name);
    std::filesystem::remove_all(folder);
    std::filesystem::create_directory(folder);
    time(folder);
    std::filesystem::remove_all(folder);
  }
  if (any) return 0;
  fmt::print(stderr, "The benchmarks are:\n");
  for (const auto& [name, time] : benchmarks) fmt::print(stderr, "  {}\n", name);
  return 2;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
