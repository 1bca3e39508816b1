#pragma once

#include <sys/types.h>

#include "engine/jail/worker/registers.hpp"

namespace arena::jail {

// Installs the SIGSYS handler for system calls that the filter stops. Most of them end the worker
// with a report of what the bot tried. A SIGSYS from `launcher` asks for a report from a bot that
// has timed out. Security does not depend on the handler: it can do nothing that the bot cannot.
void answer_trapped_calls(pid_t launcher);

// A worker starts in `loading`. In `playing`, a call from the loader means that the bot used
// dlopen.
enum class Phase { loading, playing };
inline Phase phase = Phase::loading;

// Returns true if the dynamic loader made the trapped call.
bool is_from_the_loader(const Registers& registers);

}  // namespace arena::jail
