// Decides who plays in a contest, from the plan and from what the results file already holds.
#pragma once

#include "engine/runner/plan.hpp"
#include "engine/store/results.hpp"

namespace arena::runner {

struct Destination {
  std::filesystem::path file;  // if empty, a file in `folder` that is named after the contest
  std::filesystem::path folder;
  std::function<void(store::Results&)> on_open{};  // called before the setup is stored
};

struct Enrolment {
  std::unique_ptr<const plugin::Rules> rules;
  std::unique_ptr<store::Results> results{};  // with its setup
  std::vector<referee::Contestant> contestants{};
  std::vector<std::string> warnings{};
  // Describes the checks that wait for a quiet machine. Their bots are in the field without a
  // profile, so that the contest does not look finished.
  std::vector<std::string> undecided{};
};

// Loads and checks the entrants, and gives the file its setup. `access` is `write` or `preview`.
Enrolment enrol(const Plan& plan, const Destination& destination, store::Results::Access access,
                const Machine& machine, const Progress& progress);

}  // namespace arena::runner
