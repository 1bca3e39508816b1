// Answers a bot's questions about its process and the machine. The answers reveal nothing about
// other bots.
#pragma once

#include <sys/types.h>

#include <optional>

#include "engine/jail/worker/registers.hpp"

namespace arena::jail {

// Call this before entering the jail.
void remember_own_process();

// Emulates a trapped system call that only asks for information, and returns its result. Returns
// nothing for other calls.
std::optional<long> answer_system_info(int call, const Registers& registers);

// Accepts both the id that the bot was told and the real one, which the C library remembers.
bool is_own_process(pid_t process);

}  // namespace arena::jail
