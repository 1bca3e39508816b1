// Checks and reads a game's table and shape. Both the host and the worker use these.
#pragma once

#include <arena/game.h>

#include <cstdint>
#include <string>

#include "engine/plugin/parameters.hpp"

namespace arena::plugin {

// The limit on a game's move_count and chance_count.
constexpr std::int64_t max_moves = 1 << 20;
// The limit on a game's max_orders.
constexpr std::int32_t max_orders = 4096;

// These two throw Refusal.
void check_table(const arena_game& table);
void check_shape(const arena_shape& shape, const arena_game& table);

// Returns the game's functions for human players. Those that the game lacks are null.
arena_person person_of(const arena_game& table);

// Returns a text such as "rps:rounds=1000,gestures=3".
std::string rules_text(const std::string& game, const Settings& settings);

// The sizes of the buffers into which a game writes its texts.
constexpr std::uint32_t move_name_capacity = 63;
constexpr std::uint32_t objection_capacity = 255;
std::uint32_t description_capacity(const arena_shape& shape);

}  // namespace arena::plugin
