// The report that a failing worker sends to the host. It is only a hint for the bot's author: the
// bot loses the game with or without it.
#pragma once

#include <string_view>

#include "engine/jail/wire.hpp"

namespace arena::jail {

// The last lane for which the bot was called.
inline sim::Lane current_lane = 0;
inline bool is_shared_worker = false;
// Null until the worker has its Setup.
inline plugin::ClockSource* clock_source = nullptr;

// Where the last C++ exception was thrown, if that is known.
inline Trace last_throw{};

// Sends the clock readings that the host does not have yet.
void send_readings();

// Sends the report, with a stack trace and the bot's last output, and waits to be killed. A signal
// handler may call this. If collecting the trace or the output crashes, the report is sent without
// it.
[[noreturn]] void die(Cause cause, int code = 0, std::string_view text = {});

// Implements arena_give_up. The C++ SDK also calls that when an exception leaves a bot's method.
[[noreturn]] void give_up(std::uint32_t why, std::string_view detail);

// Ends a shared worker whose lanes cannot be kept apart. The host then plays its games again.
// `reason` is empty, or completes the sentence "Its games cannot share a process, because ...".
[[noreturn]] void abandon_sharing(std::string_view reason = {});

// Installs handlers that send crashes, exit() and uncaught exceptions to `die`, and that tell the
// host where the bot is.
void install_failure_handlers();

}  // namespace arena::jail
