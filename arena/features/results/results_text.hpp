// What `arena replay` and `arena verify` print for a person.
#pragma once

#include "common/cli/console.hpp"
#include "engine/runner/replay.hpp"
#include "features/results/verify.hpp"
#include "views/table.hpp"

namespace arena::results {

void write_replay(const runner::Replayer& replayer, const runner::ChosenGame& chosen,
                  cli::Console& console);
std::string as_text(const Verification& verification, const views::Palette& palette);

}  // namespace arena::results
