#pragma once

#include <string>

#include "engine/plugin/suite/logbook.hpp"

namespace arena::jail {

// Before the jail, which allows no shared memory. Throws MachineError.
suite::Logbook& map_logbook(const std::string& path);

// Loads a game in a bot's place, describes it, and runs the suite with the settings that it is then
// sent. Now and then it sends `answers` that say false, and waits for a message; at the end, true.
[[noreturn]] void serve_suite(suite::Logbook& logbook);

}  // namespace arena::jail
