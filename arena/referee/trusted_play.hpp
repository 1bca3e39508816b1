#pragma once

#include "referee/referee.hpp"

namespace arena::referee {

// As `play_games`, for a match of two bots that run in this process. Each game finds them as a
// fresh worker would.
void play_trusted_games(const Terms& terms, std::span<const contest::Slot> slots, int jobs,
                        const std::function<void(std::vector<PlayedGame>)>& keep,
                        const sim::Progress& progress);

}  // namespace arena::referee
