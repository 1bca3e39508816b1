#pragma once

#include <sys/types.h>

namespace arena::jail {

// Handles the system calls that the filter stops. Most end the worker, with a report of the
// attempt. The same signal, sent by `launcher`, asks where a bot is that has run out of time.
//
// The loader must open the bot, and runs the bot's constructors before it returns. So the filter
// never lets a path reach the kernel, and the loader's calls are answered here, from a descriptor
// that is already open. The jail does not rest on this code: it has no power that the bot lacks.
void answer_trapped_calls(pid_t launcher);

// A worker starts in the first. In the second, a call from the loader is the bot's dlopen.
enum class Phase { loading, playing, finding_lines };
void enter_phase(Phase next);

}  // namespace arena::jail
