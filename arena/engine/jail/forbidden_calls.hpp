// Explains to a bot's author which forbidden thing the bot tried to do.
#pragma once

#include <string>
#include <string_view>

#include "engine/sim/player.hpp"

namespace arena::jail {

constexpr const char* advice_on_randomness =
    "For chance, use arena_random_below(turn, n), or turn.random() in C++ and Rust.";

// `action` completes the sentence "It tried to ...".
sim::Fault forbidden(std::string_view action, std::string_view advice);

// `path` is the file that the call named, or empty.
sim::Fault explain_system_call(int number, std::string_view path);

}  // namespace arena::jail
