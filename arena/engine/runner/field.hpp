// From a plan and its candidates to what a results file says of them.
#pragma once

#include "engine/admission/admission.hpp"
#include "engine/runner/plan.hpp"
#include "engine/store/results.hpp"

namespace arena::runner {

// Without its field, and with an empty seed if the plan has none. Throws InputError if the plan
// asks for moves that are too many to record.
store::Setup setup_of(const Plan& plan, const plugin::Rules& rules, const Machine& machine);

// A candidate that passed the check in an earlier run is not tried again: on a busier machine it
// might fail, and its games would leave the contest.
void take_over_admissions(std::vector<admission::Candidate>& candidates,
                          const store::Results& results, const store::Setup& setup);

store::Entrant entrant_of(const admission::Candidate& candidate);
store::EntryReport entry_report_of(const admission::Candidate& candidate,
                                   const store::GameFacts& game,
                                   const admission::TrialTerms& terms);

// Puts the setup into the results, with the plugins of its game and field.
void adopt(store::Results& results, const store::Setup& setup, const plugin::Rules& rules,
           std::span<const referee::Contestant> contestants);

// Adds a warning if there is cause.
void warn_of_other_stages(const store::Setup& earlier, const store::Setup& setup,
                          std::vector<std::string>& warnings);

// In a game that is ranked by payoff, the bot that outscores every opponent may earn the least.
// These say so, of `what` or of a Swiss or knockout stage.
std::optional<std::string> objection_to_duels(const plugin::Rules& rules, const std::string& what);
std::optional<std::string> objection_to_stages(const plugin::Rules& rules,
                                               const store::Setup& setup);

}  // namespace arena::runner
