// Tells a student what cost the most points, and what to try next.
#pragma once

#include "features/classroom/entry_score.hpp"

namespace arena::classroom {

struct Loss {
  double points = 0;  // in the gradebook
  std::string cause;
};

// Returns the house bot against which the bot has the most to gain, or null if there is none.
const Meeting* costliest_meeting(const MarkingScheme& scheme, const EntryScore& score);

// `losses` are those that the bot's play did not cause. Returns "" if nothing was lost.
std::string advice_text(const store::Setup& setup, const MarkingScheme& scheme,
                        const EntryScore& score, std::vector<Loss> losses = {});

}  // namespace arena::classroom
