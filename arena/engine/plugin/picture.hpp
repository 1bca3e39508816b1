// Checks the picture that a game has drawn. Both the host and the game's check use this.
#pragma once

#include <arena/game.h>

#include <optional>
#include <span>
#include <string>

namespace arena::plugin {

// `figures` is all the room that `draw` was given, and `count` is what it returned. If the picture
// is malformed, returns a sentence about that, without its full stop.
std::optional<std::string> picture_error(std::span<const arena_figure> figures, std::int32_t count,
                                         int seats);

}  // namespace arena::plugin
