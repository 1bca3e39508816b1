#pragma once

#include "engine/referee/referee.hpp"

namespace arena::referee {

// Like `play_games`, but for one match without jail or limits. Each game finds the bots as a fresh
// worker would. They run in this process, unless one of them must play solo.
void play_trusted_games(const jail::Jail& jail, const Terms& terms,
                        std::span<const contest::Slot> slots, int jobs,
                        const PlayCallbacks& callbacks);

}  // namespace arena::referee
