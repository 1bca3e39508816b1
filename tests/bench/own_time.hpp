#pragma once

#include <filesystem>

namespace arena::bench {

struct OwnTime {
  double seconds = 0;
  double moves = 0;
};

// Plays the games of a results file again in this process, one after another and with each library
// freshly loaded. Only the time inside the bots' functions counts.
OwnTime own_time_in(const std::filesystem::path& results_file);

}  // namespace arena::bench
