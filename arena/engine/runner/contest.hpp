#pragma once

#include "engine/runner/enrolment.hpp"
#include "engine/runner/outlook.hpp"
#include "engine/store/summary.hpp"

namespace arena::runner {

struct ContestResult {
  std::filesystem::path file;
  store::Summary summary;
  std::optional<std::int64_t> games_played_now{};  // none if the file was only read
  std::vector<std::string> warnings{};
};

// Admits the entrants, and plays those games of their contest that the results file lacks.
// `on_outlook` is called before most of them are played.
ContestResult run_contest(const Plan& plan, const Destination& destination, const Machine& machine,
                          const Progress& progress, const OutlookListener& on_outlook = {});

// Like `run_contest`, for a file that has its setup. `before_round` is called before each round.
ContestResult play_contest(store::Results& results, const plugin::Rules& rules,
                           std::span<const referee::Contestant> contestants, bool record_moves,
                           const Machine& machine, const Progress& progress,
                           const store::RoundVisitor& before_round = {});

}  // namespace arena::runner
