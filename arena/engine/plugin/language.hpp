// Lets a message give advice in the language of the bot that it is about.
#pragma once

#include <array>
#include <cstdint>

namespace arena::plugin {

// This is the part of the SDK that a bot uses. A C++ source with ARENA_BOT counts as C.
enum class Language : std::uint8_t { c, cpp, rust, python };

struct Phrases {
  const char* time_left;
  const char* legal_moves;
  const char* random_number;
  const char* set_memory;  // how to give all memory a value
};

constexpr Phrases phrases_in(Language language) {
  constexpr std::array<Phrases, 4> all = {{
      {"arena_time_left(turn)", "arena_legal_move(turn, index)", "arena_random_below(turn, n)",
       "use calloc, and = {0} for local variables"},
      {"turn.time_left()", "turn.legal()", "turn.random().below(n)",
       "write = {} after each variable and member, and new T[n]()"},
      {"turn.time_left()", "turn.legal()", "turn.random().below(n)",
       "look at each unsafe block, and at MaybeUninit and set_len"},
      {"turn.time_left()", "turn.legal", "turn.random, or the module random without a seed",
       "use numpy.zeros in place of numpy.empty"},
  }};
  return all.at(static_cast<std::size_t>(language));
}

}  // namespace arena::plugin
