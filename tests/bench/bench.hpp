// Times the real program. Each figure stands beside what it is measured against in the same run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace arena::bench {

inline const std::filesystem::path build_dir = ARENA_BUILD_DIR;

struct Cost {
  double seconds = 0;
  double host_mebibytes = 0;  // the peak of its resident memory
  double all_mebibytes = 0;   // with its workers: the most that a look five times a second saw
};

// Runs the program, and throws unless it prints `expected`.
Cost cost_of(const std::vector<std::string>& arguments, const std::string& expected);

// Each prints its figures, and may write into `folder`.
void time_timeouts(const std::filesystem::path& folder);
void time_scale(const std::filesystem::path& folder);

}  // namespace arena::bench
