// The copy of a game that goes into a starter.
#pragma once

#include <vector>

#include "base/file_tree.hpp"
#include "engine/admission/catalogue.hpp"

namespace arena::starters {

// All paths start from the starter's folder.
struct GameCopy {
  Files files;
  std::vector<std::string> linked;  // the sources to compile, or the library
  bool is_library = false;
  std::string path;  // for --game
};

// Returns the game's sources if the starter's commands can compile them, or else its library.
GameCopy copy_of_game(const admission::Catalogue& catalogue, const admission::Located& game,
                      const plugin::Rules& rules);

}  // namespace arena::starters
