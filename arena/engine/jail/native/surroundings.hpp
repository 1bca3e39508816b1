// What a bot learns when it asks about its process or the machine. None of it tells of other bots.
#pragma once

#include <sys/types.h>

#include <optional>

#include "engine/jail/fake_environment.hpp"
#include "engine/jail/native/registers.hpp"

namespace arena::jail {

// Settles the process id and the random bits that the bot gets. Call it before the jail closes.
void make_up_surroundings(const FakeEnvironment& fake_environment);

// The result of a trapped system call that only asks a harmless question.
std::optional<long> answer_question(int call, const Registers& registers);

// By the id that the bot was told, or by the real one, which the C library remembers.
bool is_own_process(pid_t process);

}  // namespace arena::jail
