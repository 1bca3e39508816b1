// Emulates the files of a jailed bot. Its own data is all that exists. No path reaches the kernel,
// and the bytes come from the bot's own library, so a mistake here gives a bot nothing new.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string_view>

#include "engine/jail/worker/registers.hpp"
#include "engine/plugin/data_files.hpp"

namespace arena::jail {

// Call this before the bot is loaded. Without it, as for a game, looking for a file is
// forbidden.
const plugin::DataIndex& read_data_index();

// Emulates a trapped call that reads files, and returns its result. Returns nothing for other
// calls. `path` is the file that the call names, if any.
std::optional<long> answer_file_call(int call, const Registers& registers, std::string_view path);

// Emulates mmap with a copy. Returns nothing unless the bot has opened that descriptor.
std::optional<void*> map_open_file(void* address, std::size_t size, int access, int flags, int file,
                                   off_t offset);

}  // namespace arena::jail
