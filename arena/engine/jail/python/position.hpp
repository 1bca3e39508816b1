// A position of an open game, on which a Python bot plays moves through the game's own code.
#pragma once

#include "engine/jail/python/object.hpp"

namespace arena::jail::python {

// Copies the state.
Object position_from(const void* state);

// The arguments are a row and a column. With a null state, the cell is empty.
Object cell_in(const void* state, Arguments arguments);

// Adds the types Position and Cell.
void add_position_types(const Object& module);

}  // namespace arena::jail::python
