// Writes a results file as rows. Every column is public, and may never be renamed or removed.
#pragma once

#include "common/cli/console.hpp"
#include "engine/runner/replay.hpp"

namespace arena::results {

// Each of these returns false if the file lacks a game of its contest.
bool export_standings(const store::Summary& summary, bool json, cli::Console& console);
bool export_games(const store::Results& results, bool json, cli::Console& console);
bool export_moves(const store::Results& results, const runner::Replayer& replayer, bool json,
                  cli::Console& console);

// Writes one game's rows of `export_moves` as JSON, and adds the board to each.
void export_replay(const runner::Replayer& replayer, const runner::ChosenGame& chosen,
                   cli::Console& console);

}  // namespace arena::results
