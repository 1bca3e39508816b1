#pragma once

#include "common/cli/console.hpp"
#include "engine/runner/outlook.hpp"

namespace arena::contests {

// These return whole lines, or nothing if there is nothing to say.
std::string repeats_notice(const runner::Outlook& outlook, const store::Setup& setup);
// Says what would shorten a run of more than a minute.
std::string shortcuts_text(const runner::Outlook& outlook, const store::Setup& setup);

// Returns a phrase such as "7 h on 2 cores".
std::string time_on_cores(Duration time, int jobs);
void print_notes(const std::string& lines, cli::Console& console);

}  // namespace arena::contests
