#pragma once

#include "engine/sim/player.hpp"

namespace arena::sim {

Fault illegal_move(const plugin::Rules& rules, std::span<const Move> legal, Move chosen);

}  // namespace arena::sim
