#include <fmt/core.h>

#include <array>
#include <fstream>
#include <map>

#include "base/file.hpp"
#include "base/words.hpp"
#include "bench/comparison.hpp"

namespace arena::bench {
namespace {

constexpr int python_pupils = 120;
constexpr std::int64_t python_games = python_pupils * (python_pupils - 1) / 2 * 20;

void time_python_check() {
  std::vector<double> seconds(5);
  for (auto& time : seconds)
    time =
        cost_of({"check", source_dir / "tests/bench/pupils/beat_last.py", "--game", "rps"}, ": ok")
            .seconds;
  fmt::print("check of a simple bot: {:.2f} s\n", median(seconds));
}

// The opponent uses no chance, so all rules give the same games, and search the same positions.
double search_seconds(const std::string& rules, int depth) {
  const auto bot = fmt::format(
      "{}:rules={},depth={}", (source_dir / "tests/bench/bots/searcher.py").string(), rules, depth);
  return cost_of({"match", bot, "./last.py", "--game", "connect4", "--games", "2", "--jobs", "1",
                  "--move-time", "1min", "--game-time", "1h", "--log"},
                 "2 games of")
      .seconds;
}

void time_python_search() {
  std::map<std::string, std::vector<double>> seconds;
  for (int repeat = 0; repeat < 3; ++repeat) {
    // At depth 0, all that is left is starting the arena and the interpreter.
    for (const std::string rules : {"native", "grid", "bits"})
      seconds[rules].push_back(search_seconds(rules, 5) - search_seconds(rules, 0));
  }
  const double native = median(seconds["native"]);
  fmt::print(
      "minimax through the native rules: {:.1f} x as fast as over a grid in Python, {:.1f} x as "
      "fast as over bitboards\n",
      median(seconds["grid"]) / native, median(seconds["bits"]) / native);
}

void time_python_class() {
  const auto folder = scratch / "class";
  std::filesystem::create_directories(folder);
  constexpr std::array kinds = {"beat_last", "counts_in_globals", "module_random", "observer"};
  for (int number = 0; number < python_pupils; ++number) {
    const auto source =
        source_dir / fmt::format("tests/bench/pupils/{}.py", kinds[number % kinds.size()]);
    std::ofstream(folder / fmt::format("{}.py", number))
        << read_file(source, mebibyte) << "NUMBER = " << number << "\n";
  }
  const auto run = [&](int jobs) {
    std::filesystem::remove(scratch / "class.db");
    return cost_of({"run", "--bots", folder, "--game", "rps", "--games", "20", "--out", "class.db",
                    "--jobs", std::to_string(jobs)},
                   grouped(python_games) + " played now", Watch::workers);
  };
  Comparison comparison(python_games * 1000.0);
  Cost alone;
  comparison.repeat(1, [&] { return (alone = run(1)).seconds; });
  comparison.print("120 Python bots, 20 games a pair, with their checks");
  fmt::print("  {:.0f} s and {:.0f} MiB in all processes\n", alone.seconds, alone.all_mebibytes);
  if (const CoreLimit two(2); two.count() == 2) {
    const auto both = run(2);
    fmt::print("  2 jobs: {:.0f} s and {:.0f} MiB\n", both.seconds, both.all_mebibytes);
  }
}

}  // namespace

void time_python() {
  std::ofstream(scratch / "last.py")
      << "def choose(turn):\n    return turn.legal[-1 - turn.moves_made % len(turn.legal)]\n";
  time_python_check();
  time_python_search();
  std::fflush(stdout);
  time_python_class();
}

}  // namespace arena::bench
