#pragma once

#include <span>

#include "common/cli/feature.hpp"

namespace arena::cli {

// Runs the command that the words name, and reports any error. Returns the exit status.
int run_program(std::span<const Feature> features, int count, const char* const* words);

// Call this before running bots in this process. The report of a crash then blames a bot.
void blame_bots_for_crashes();

}  // namespace arena::cli
