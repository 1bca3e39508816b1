// Finds where a Python bot is, even in a signal handler, where no Python code may run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/jail/wire.hpp"
#include "engine/jail/worker/registers.hpp"

namespace arena::jail::python {

// Python's module faulthandler writes the stack to this descriptor, which is never open. The write
// is trapped, as printing is.
constexpr int stack_dump_descriptor = 1000;

// Takes over the handler that faulthandler has registered for that signal.
void adopt_stack_dumper(int signal);

// The names of the bot's files as faulthandler writes them, by their places in the package.
void set_file_names(std::vector<std::string> names);

// From now on, this is the trace. An exception has left its stack before it is reported.
void fix_trace(const Trace& trace);

void take_python_trace(Trace& trace);

// Answers a trapped write to stack_dump_descriptor. Returns nothing for any other call.
std::optional<long> answer_stack_dump(int call, const Registers& registers);

}  // namespace arena::jail::python
