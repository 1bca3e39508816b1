#pragma once

#include <span>

#include "common/cli/feature.hpp"

namespace arena::cli {

// Runs the command that the words name, and reports any error. Returns the exit status.
int run_program(std::span<const Feature> features, int count, const char* const* words);

// For a command that runs bots in this process: from now on, a crash is most likely a bot's.
void blame_bots_for_crashes();

}  // namespace arena::cli
