#include <fmt/core.h>

#include "bench/bench.hpp"
#include "engine/store/database.hpp"
#include "support/process.hpp"

namespace arena::bench {
namespace {

const auto searcher = source_dir / "tests/bench/bots/searcher.cpp";

// Returns the first number of positions that the search has printed.
double positions_in(const std::string& output) {
  const auto end = output.find(" positions");
  return std::stod(output.substr(output.find_last_not_of("0123456789", end - 1) + 1));
}

void time_reading() {
  const auto built = test::run({{"c++", "-std=gnu++20", "-O2", "-fPIC", "-DOUTSIDE", "-I",
                                 source_dir / "sdk/include", searcher, "-o", "outside"},
                                scratch});
  if (built.status != 0) throw std::runtime_error(built.err);
  std::vector<double> ratios;
  double outside = 0;
  while (ratios.size() < 9) {
    outside = positions_in(test::run({{scratch / "outside"}}).out);
    // The bot's first position is the one that it searches outside.
    const auto log = cost_of({"match", searcher, "search:depth=1", "--game", "connect4", "--games",
                              "1", "--log", "--seed", "1"},
                             "positions")
                         .output;
    ratios.push_back(positions_in(log) / outside);
  }
  fmt::print(
      "A search that reads the clock at each position: {:.0f} ns for one outside the arena; "
      "{:.0f}% of that speed inside\n",
      90e6 / outside, 100 * median(ratios));
}

// Small pages make the file's size follow its contents closely.
double size_after(const std::string& change) {
  store::Database(scratch / "timed.db")
      .execute(change + "; PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM");
  return static_cast<double>(std::filesystem::file_size(scratch / "timed.db"));
}

void weigh_readings() {
  cost_of({"match", searcher, "search:depth=8", "--game", "connect4:opening=2", "--games", "14",
           "--out", "timed.db"},
          "Digest");
  const auto moves = store::Statement(store::Database(scratch / "timed.db"),
                                      "SELECT sum(turns - 2) / 2 FROM games")
                         .first_integer();
  const double with_readings = size_after("SELECT 1");
  fmt::print("Its readings in the results file: {:.0f} bytes for a move\n",
             (with_readings - size_after("DELETE FROM readings")) / static_cast<double>(moves));
}

}  // namespace

void time_thinking() {
  const CoreLimit one_core(1);
  time_reading();
  weigh_readings();
  const double check = cost_of({"check", searcher, "--game", "connect4"}, "It is timed").seconds;
  fmt::print("Its check: {:.1f} s, which is {:.0f} times its limit of 100 ms\n", check,
             check / 0.1);
}

}  // namespace arena::bench
