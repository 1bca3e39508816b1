// The descriptors that a worker has open. Its standard streams are /dev/null.
#pragma once

namespace arena::jail {

constexpr int from_host = 3;
constexpr int to_host = 4;
constexpr int bot_file = 5;   // open until the dynamic loader closes it
constexpr int data_file = 6;  // the same file, for the data that is packed behind the library
// Only a Python worker has these. Its broker hands it files, which get the numbers in between.
constexpr int broker_socket = 7;
constexpr int brokered_files_end = 64;

// The worker's own name for `to_host`. The kernel ignores the upper half of a descriptor, but the
// filter lets only this value through. So the worker knows if the bot has written there by mistake.
// This is not a security measure.
constexpr long marked_to_host = 0x0A11L << 32 | to_host;

// The path from which the bot is loaded. This file does not exist: see answer_trapped_calls.
inline const char* bot_path = "/bot.so";
// Without a jail, the loader opens the descriptor through /proc.
constexpr const char* trusted_bot_path = "/proc/self/fd/5";

}  // namespace arena::jail
