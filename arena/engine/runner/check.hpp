#pragma once

#include "engine/admission/admission.hpp"
#include "engine/runner/plan.hpp"

namespace arena::runner {

struct CheckResult {
  contest::Limits limits;
  std::vector<admission::Candidate> bots;
  std::vector<std::string> undecided{};  // describes the checks that wait for a quiet machine
};

// Returns the plan's named bots, in order. A name that is already taken gets "#2".
// Returns the flags that set these limits, each after a space.
std::string flags_for(const contest::Limits& limits);

std::vector<admission::Entry> named_entries(const Plan& plan,
                                            const admission::Catalogue& catalogue);

// Compiles the entries if need be, and loads each in a jail.
std::vector<admission::Candidate> load_bots(const std::vector<admission::Entry>& entries,
                                            const Plan& plan, const admission::TrialTerms& terms,
                                            const Machine& machine, const Progress& progress = {},
                                            admission::CheckOptions options = {});

// Checks each candidate that has no fault yet. A fault gets a note with a command to reproduce it.
void check_loaded(std::vector<admission::Candidate>& candidates, const Plan& plan,
                  const admission::TrialTerms& terms, const Machine& machine,
                  const Progress& progress, admission::CheckOptions options = {});

// Loads and checks the plan's named bots.
CheckResult check_bots(const Plan& plan, const Machine& machine, const Progress& progress);

// Returns the plan's options for compiling bots, with the game's shared header.
compile::Options compiling_for(const Plan& plan, const plugin::Rules& rules,
                               const admission::Catalogue& catalogue);

}  // namespace arena::runner
