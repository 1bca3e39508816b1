// Once a Swiss or knockout stage has a game, another entrant would change everybody's opponents.
#pragma once

#include "engine/admission/admission.hpp"
#include "engine/store/results.hpp"

namespace arena::runner {

// Throws InputError if `setup` cannot go on with the entrants that are fixed.
bool must_keep_field(const store::Results& results, const store::Setup& setup);

// Gives `setup` the earlier field, and takes those entrants out of `candidates`.
void keep_field(const store::Setup& earlier, std::vector<admission::Candidate>& candidates,
                store::Setup& setup, std::vector<std::string>& warnings);

// After the check of the others: only those that it has rejected stay in `candidates`.
void turn_away_latecomers(const store::Setup& earlier,
                          std::vector<admission::Candidate>& candidates,
                          std::vector<std::string>& warnings);

}  // namespace arena::runner
