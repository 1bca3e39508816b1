// Times the real program. Each figure stands beside what it is measured against in the same run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace arena::bench {

inline const std::filesystem::path build_dir = ARENA_BUILD_DIR;
// Empty at the start of each benchmark. The program runs in it.
inline const std::filesystem::path scratch = build_dir / "bench";

struct Cost {
  double seconds = 0;
  double host_mebibytes = 0;  // the peak of its resident memory
  double all_mebibytes = 0;   // with its workers: the most that a look each second saw
};

// Runs the program, and throws unless it prints `expected`.
Cost cost_of(const std::vector<std::string>& arguments, const std::string& expected);

// Each prints its figures.
void time_timeouts();
void time_scale();

}  // namespace arena::bench
