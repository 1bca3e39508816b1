// Finds where on the board each legal move goes, so that a person can see it or point at it. The
// rules do not say that, so each move is tried on a copy of the position.
#pragma once

#include <map>
#include <span>

#include "engine/sim/position.hpp"

namespace arena::person {

// Returns the moves by the square of the grid that they would fill. It leaves out a move that
// fills no square or several, and moves that would fill the same one.
std::map<int, sim::Move> moves_by_square(const sim::Position& position, int seat,
                                         std::span<const sim::Move> legal);

// Returns each move that would add exactly one circle with an id to the picture, with that circle.
std::map<sim::Move, arena_figure> circles_by_move(const sim::Position& position, int seat,
                                                  std::span<const sim::Move> legal);

}  // namespace arena::person
