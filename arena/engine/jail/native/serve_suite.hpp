#pragma once

#include <string>

#include "engine/plugin/suite/logbook.hpp"

namespace arena::jail {

// Call this before entering the jail, which allows no shared memory. Throws MachineError.
suite::Logbook& map_logbook(const std::string& path);

// Loads a game instead of a bot, sends its description, receives its settings and runs the suite.
// From time to time it sends an `answers` frame with false, and waits for a reply. At the end it
// sends one with true.
[[noreturn]] void serve_suite(suite::Logbook& logbook);

}  // namespace arena::jail
