// What differs between the kinds of worker. The folder of each kind defines these.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/jail/worker/registers.hpp"
#include "engine/jail/worker/serve.hpp"

namespace arena::jail::kind {

// Runs before the jail is entered, and loads the task's trusted file, which the jail would not
// allow. The path is empty if the task has no such file.
Work prepare_task(const LaunchRequest& request, const std::string& trusted_file);

// Writes where the bot is now. A signal handler calls this.
void take_trace(Trace& trace);

// Gets each trapped system call first. Returns its result, or nothing to have it answered as usual.
// `path` is the file that the call names, if any.
std::optional<long> answer_call(int call, const Registers& registers, std::string_view path);

// Returns true if the author should be told that the bot did not find this file.
bool is_worth_reporting(std::string_view missing_file);

// The emulated files get descriptors from this number on.
int first_bot_descriptor();

}  // namespace arena::jail::kind
