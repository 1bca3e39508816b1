#pragma once

#include <filesystem>

#include "run/plan.hpp"
#include "store/summary.hpp"

namespace arena::run {

struct Destination {
  std::filesystem::path file;  // if empty, a file in `folder` that is named after the contest
  std::filesystem::path folder;
};

struct ContestResult {
  std::string name;
  std::unique_ptr<const plugin::Rules> rules;
  std::int64_t games_a_pair = 0;
  std::filesystem::path file{};
  store::Summary summary{};
  std::int64_t games_played_now = 0;
};

// Admits the entrants, and plays those games of their round robin that the results file lacks.
ContestResult run_contest(const Plan& plan, const Destination& destination, const Venue& venue,
                          const Progress& progress);

}  // namespace arena::run
