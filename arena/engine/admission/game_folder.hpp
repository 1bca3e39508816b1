// What an organiser's own game offers to bot authors, in the files beside its source.
#pragma once

#include <map>
#include <optional>

#include "engine/admission/catalogue.hpp"

namespace arena::admission {

// Returns the text of a file of the game's folder. Returns nothing if there is no such file, or if
// the game is not a folder. Throws InputError.
std::optional<std::string> file_of_game(const Located& game, const std::string& name);

// Returns the header that the game shares with its bots, by its name: NAME.h, NAME.hpp or both.
std::map<std::string, std::string> shared_headers_of(const Located& game,
                                                     const plugin::Rules& rules);

}  // namespace arena::admission
