#pragma once

#include <sys/types.h>

namespace arena::jail {

// Installs the SIGSYS handler for system calls that the filter stops. Most of them end the worker
// with a report of what the bot tried. A SIGSYS from `launcher` asks for a report from a bot that
// has timed out.
//
// The dynamic loader must open the bot, and it runs the bot's constructors before it returns. So
// the filter never lets a path reach the kernel, and this handler answers the loader's calls with a
// descriptor that is already open. Security does not depend on the handler: it can do nothing that
// the bot cannot.
void answer_trapped_calls(pid_t launcher);

// A worker starts in `loading`. In `playing`, a call from the loader means that the bot used
// dlopen.
enum class Phase { loading, playing };
void enter_phase(Phase next);

}  // namespace arena::jail
