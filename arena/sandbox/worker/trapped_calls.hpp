#pragma once

namespace arena::sandbox {

// Handles the system calls that the filter stops. Most end the worker, with a report of the
// attempt.
//
// The loader must open the bot, and runs the bot's constructors before it returns. So the filter
// never lets a path reach the kernel, and the loader's calls are answered here, from a descriptor
// that is already open. The jail does not rest on this code: it has no power that the bot lacks.
void answer_trapped_calls();

}  // namespace arena::sandbox
