// Writes a results file as rows. Every column is public, and may never be renamed or removed.
#pragma once

#include "common/cli/console.hpp"
#include "engine/runner/replay.hpp"
#include "views/payoffs.hpp"

namespace arena::results {

void export_standings(const store::Summary& summary, bool json, cli::Console& console);
// These two return false if the file lacks a game of its contest.
bool export_games(const store::Results& results, bool json, cli::Console& console);
bool export_moves(const store::Results& results, const runner::Replayer& replayer, bool json,
                  cli::Console& console);

// Writes a row for each entrant, with a column for each opponent.
void export_payoffs(const views::Payoffs& payoffs, bool json, cli::Console& console);

// Writes one game's rows of `export_moves` as JSON, and adds the board to each.
void export_replay(const runner::Replayer& replayer, const runner::ChosenGame& chosen,
                   cli::Console& console);

}  // namespace arena::results
