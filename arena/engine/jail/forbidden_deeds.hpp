// What a bot tried, in plain words.
#pragma once

#include <string>
#include <string_view>

#include "engine/sim/player.hpp"

namespace arena::jail {

constexpr const char* advice_on_chance =
    "For chance, use arena_random_below(turn, n), or turn.random() in C++ and Rust.";

// `deed` completes "It tried to ...".
sim::Fault forbidden(const std::string& deed, const std::string& advice);

// `path` is the file that the call named, if any.
sim::Fault explain_system_call(int number, std::string_view path);

}  // namespace arena::jail
