// Builds the setup of a results file from a plan and its candidates.
#pragma once

#include "engine/admission/admission.hpp"
#include "engine/runner/plan.hpp"
#include "engine/store/results.hpp"

namespace arena::runner {

// A game's moves are one value in the database, which holds up to 10^9 bytes.
constexpr std::int64_t max_recorded_turns = 100'000'000;

// Returns a setup without a field. Its seed is empty if the plan has none. Throws InputError if the
// plan asks to record games that are too long.
store::Setup setup_of(const Plan& plan, const plugin::Rules& rules, const Machine& machine);

// Copies the results of checks that were passed in an earlier run. They are not repeated, because
// on a busier machine the bot might fail, and its games would leave the contest.
void reuse_passed_checks(std::vector<admission::Candidate>& candidates,
                         const store::Results& results, const store::Setup& setup);

store::Entrant entrant_of(const admission::Candidate& candidate);
store::EntryReport entry_report_of(const admission::Candidate& candidate,
                                   const store::GameFacts& game,
                                   const admission::TrialTerms& terms);

// Stores the setup, with the plugins of its game and its entrants.
void store_setup(store::Results& results, store::Setup setup, const plugin::Rules& rules,
                 std::span<const referee::Contestant> contestants);

// A file may hold games that shared a worker although the bot's imports do not allow that. Deletes
// those games, so that they are played again, and adds a warning that says so.
void forget_wrongly_shared_games(store::Results& results,
                                 std::span<const referee::Contestant> contestants,
                                 std::vector<std::string>& warnings);

// Adds a warning if some games of `earlier` have no place in `setup`.
void warn_of_other_stages(const store::Setup& earlier, const store::Setup& setup,
                          std::vector<std::string>& warnings);

// In a game that is ranked by payoff, a bot can beat every opponent and still earn the least. For
// such a game, these return an error message about `what`, or about a Swiss or knockout stage.
std::optional<std::string> head_to_head_error(const plugin::Rules& rules, const std::string& what);
std::optional<std::string> stages_error(const plugin::Rules& rules, const store::Setup& setup);

// Returns a warning if these contestants have another Python or NumPy than the stored games had.
std::optional<std::string> warning_on_python(const store::Setup& earlier,
                                             std::span<const referee::Contestant> contestants);

}  // namespace arena::runner
