#pragma once

#include <span>
#include <string>

#include "engine/jail/fields_wanted.hpp"

// Finds the types of a game's view and orders in its debug information. `json` becomes an object
// with "view" and "order", as far as they are found. sdk/python/arena/fields.py has their form.
extern "C" void arena_find_fields(std::span<char> library, arena::jail::FieldsWanted wanted,
                                  std::string& json);
