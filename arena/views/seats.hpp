// Words for the seats of a game, and for those in them.
#pragma once

#include <array>
#include <span>
#include <string>

#include "engine/sim/position.hpp"
#include "views/json.hpp"

namespace arena::views {

// These are public: they name columns, JSON fields and the values of --seat.
inline constexpr std::array<const char*, plugin::max_seats> seat_names = {
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"};

// Returns "ann against bob", or "ann, bob and cat".
std::string versus(const std::vector<std::string>& names);
// Returns a text such as "3 to 1,000".
std::string scores_text(std::span<const sim::Score> scores);
// The same for two seats. With more, each score has its name.
std::string scores_text(std::span<const sim::Score> scores, const std::vector<std::string>& names);
// Names a move that a seat has just made. For a game of orders, it lists the seat's orders.
std::string move_name_in(const sim::Position& position, int seat, sim::Move move);
// Returns a move as a number, and orders as a list of numbers.
Json choice_json(const sim::Choice& choice, const plugin::Rules& rules);

}  // namespace arena::views
