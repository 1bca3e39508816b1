// Once a Swiss or knockout stage has a game, the field is closed: a new entrant would change
// everybody's opponents.
#pragma once

#include "engine/admission/admission.hpp"
#include "engine/store/results.hpp"

namespace arena::runner {

// Returns true if the file's field is closed. Throws InputError if `setup` cannot use that field.
bool must_keep_field(const store::Results& results, const store::Setup& setup);

// Gives `setup` the earlier field, and takes those entrants out of `candidates`.
void keep_field(const store::Setup& earlier, std::vector<admission::Candidate>& candidates,
                store::Setup& setup, std::vector<std::string>& warnings);

// Call this after the new candidates are checked. It removes those that passed, with a warning.
void refuse_late_entrants(const store::Setup& earlier,
                          std::vector<admission::Candidate>& candidates,
                          std::vector<std::string>& warnings);

}  // namespace arena::runner
