#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "bench/bench.hpp"

int main(int count, char** words) try {
  namespace bench = arena::bench;
  const std::array benchmarks = {std::pair{"match", &bench::time_match},
                                 std::pair{"class", &bench::time_class},
                                 std::pair{"solo", &bench::time_solo},
                                 std::pair{"trusted", &bench::time_trusted},
                                 std::pair{"check", &bench::time_check},
                                 std::pair{"playouts", &bench::time_playouts},
                                 std::pair{"timeouts", &bench::time_timeouts},
                                 std::pair{"scale", &bench::time_scale},
                                 std::pair{"champion", &bench::time_champion},
                                 std::pair{"sources", &bench::time_sources},
                                 std::pair{"classroom", &bench::time_classroom},
                                 std::pair{"server", &bench::time_server},
                                 std::pair{"thinking", &bench::time_thinking},
                                 std::pair{"games", &bench::time_games},
                                 std::pair{"python", &bench::time_python},
                                 std::pair{"ladder", &bench::time_ladder},
                                 std::pair{"learners", &bench::time_learners},
                                 std::pair{"searchers", &bench::time_searchers},
                                 std::pair{"python-field", &bench::time_python_field},
                                 std::pair{"wider", &bench::time_wider_fields},
                                 std::pair{"verify", &bench::time_verify}};
  const std::vector<std::string> wanted(words + 1, words + count);
  bool any = false;
  for (const auto& [name, time] : benchmarks) {
    if (!wanted.empty() && std::ranges::count(wanted, name) == 0) continue;
    fmt::print("{}{}\n", std::exchange(any, true) ? "\n" : "", name);
    std::filesystem::remove_all(bench::scratch);
    std::filesystem::create_directory(bench::scratch);
    time();
    std::fflush(stdout);
    std::filesystem::remove_all(bench::scratch);
  }
  if (any) return 0;
  fmt::print(stderr, "The benchmarks are:\n");
  for (const auto& [name, time] : benchmarks) fmt::print(stderr, "  {}\n", name);
  return 2;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
