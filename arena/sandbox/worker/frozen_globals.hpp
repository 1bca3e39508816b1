#pragma once

namespace arena::sandbox {

// For a shared worker, once the bot is loaded: makes a write to the bot's global or static
// variables crash, so that its games are played again solo. Retraces alone would miss a variable
// that matters only in a few games. Thread-local ones cannot be watched, so a bot that has any
// fails at once.
void freeze_globals();

}  // namespace arena::sandbox
