// Plays only those games of a contest that tell most: until the ranks are sure, or the time is up.
#pragma once

#include "engine/runner/outlook.hpp"

namespace arena::runner {

// Each batch is noted in the file's setup before it is played. Games that the file already has
// count as chosen. Throws what PlayLoop::play throws.
void play_chosen_games(store::Results& results, PlayLoop& loop, const Economy& economy,
                       const OutlookListener& on_outlook);

// Returns how many games against house bots were left out. Marks need all of them.
std::int64_t house_games_left_out(const store::Setup& setup);

}  // namespace arena::runner
