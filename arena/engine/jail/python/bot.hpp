// Makes a Python bot look like any other to the worker: as a table of functions.
#pragma once

#include <vector>

#include "engine/jail/python/object.hpp"
#include "engine/jail/worker/serve.hpp"

namespace arena::jail::python {

// Call this once, in the launcher. The type is arena_worker.program.Program.
void prepare_bots(Object program_type);

// A BotLoader.
LoadedBot load_bot(const Setup& setup, const plugin::DataIndex& files,
                   const plugin::Surroundings& surroundings);

// Turns what a bot has given as a list of orders into the numbers that the game takes.
std::vector<arena_move> numbers_of_orders(PyObject* orders);

}  // namespace arena::jail::python
