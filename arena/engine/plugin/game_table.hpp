// What the arena needs of a game's table and shape, wherever the game is loaded.
#pragma once

#include <arena/game.h>

#include <cstdint>
#include <string>

#include "engine/plugin/parameters.hpp"

namespace arena::plugin {

// These two throw Refusal.
void check_table(const arena_game& table);
void check_shape(const arena_shape& shape, const arena_game& table);

// Its functions are null if the game lacks them.
arena_person person_of(const arena_game& table);

// "rps:rounds=1000,gestures=3"
std::string rules_text(const std::string& game, const Settings& settings);

// The capacities that a game is given for its texts.
constexpr std::uint32_t move_name_room = 63;
std::uint32_t description_room(const arena_shape& shape);

}  // namespace arena::plugin
