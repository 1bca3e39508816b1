// Playing a recorded game again from its moves, through the one game loop.
#pragma once

#include <functional>

#include "sim/heat.hpp"
#include "sim/position.hpp"
#include "sim/retrace.hpp"

namespace arena::sim {

// Told each turn in which a move took effect.
using TurnViewer = std::function<void(const Position& position, const BySeat<Move>& effects)>;

struct Replayed {
  // As the rules make it, with its moves and rounds. A recorded move that is not legal is a fault.
  GameRecord record;
  BySeat<std::optional<Retrace::Difference>> differences;
};

// `fixture` has the game's streams, from which chance is drawn again. Those of its players that are
// not null are retraced. Forfeits are taken from the record.
Replayed replay(const plugin::Rules& rules, Fixture fixture, const GameRecord& recorded,
                const TurnViewer& viewer = {});

// Leaves out the moves, which the hash covers, and the words of a fault.
bool end_alike(const GameRecord& one, const GameRecord& other);

}  // namespace arena::sim
