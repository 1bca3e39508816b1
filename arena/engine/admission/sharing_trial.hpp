#pragma once

#include "engine/admission/trial.hpp"

namespace arena::admission {

// Finds out whether the games of a bot that has passed its test games may share a worker, and what
// each lane then costs. It writes that into the report's profile.
void try_sharing(Launchers& launchers, const jail::BotProgram& bot, const TrialTerms& conditions,
                 TrialReport& report);

}  // namespace arena::admission
