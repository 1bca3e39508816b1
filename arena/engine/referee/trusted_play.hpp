#pragma once

#include "engine/referee/referee.hpp"

namespace arena::referee {

// As `play_games`, for a match of two bots without jail or limits. Each game finds them as a
// fresh worker would. They run in this process, unless one of them must play solo.
void play_trusted_games(const jail::Jail& jail, const Terms& terms,
                        std::span<const contest::Slot> slots, int jobs,
                        const std::function<void(std::vector<PlayedGame>)>& keep,
                        const sim::Progress& progress);

}  // namespace arena::referee
