// Who plays a contest: from the plan and what the results file already holds, to its setup.
#pragma once

#include <filesystem>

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
  // The checks that wait for a quiet machine, as phrases. Their bots are in the field without an
  // appetite, so that the contest cannot pass for finished.
  std::vector<std::string> undecided{};
};

// `access` is `write` or `preview`.
Enrolment enrol(const Plan& plan, const Destination& destination, store::Results::Access access,
                const Machine& machine, const Progress& progress);

}  // namespace arena::runner
