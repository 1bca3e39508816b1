// All that a worker has open, besides /dev/null as its standard streams.
#pragma once

namespace arena::jail {

constexpr int from_host = 3;
constexpr int to_host = 4;
constexpr int bot_file = 5;  // until the loader closes it

// No such file exists: see answer_trapped_calls.
inline const char* bot_path = "/bot.so";
// That of a bot without a jail.
constexpr const char* trusted_bot_path = "/proc/self/fd/5";

}  // namespace arena::jail
