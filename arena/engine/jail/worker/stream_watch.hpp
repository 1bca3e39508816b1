// Proves that a library has not looked at its random stream. An unchanged stream is no proof,
// because a bot may draw from a copy.
//
// The stream and the few fields before it lie at the end of a page that nobody may touch. Each
// instruction that touches one of those other fields faults, and is then let through on its own.
#pragma once

#include <arena/bot.h>

#include <cstddef>
#include <cstdint>

#include "engine/jail/worker/registers.hpp"

namespace arena::jail::stream_watch {

// Returns memory for an object of that size that starts with an arena_turn.
void* allocate(std::size_t size);
// `turn` must be at the start of that memory.
void start(arena_turn& turn);
// Call this for each move. A bot that reads its turn too often is no longer watched, because each
// reading costs it microseconds.
void allow_for_a_move();
// Returns true if the watch has lasted until now, and nothing has touched the stream.
bool finish();

// The handler of SIGSEGV and SIGTRAP calls this. Returns false unless the watch caused the signal.
bool handle(int signal, std::uintptr_t address, Registers& registers);

}  // namespace arena::jail::stream_watch
