// A results file as rows. Every column here is public, and stays for good.
#pragma once

#include "engine/runner/replay.hpp"
#include "views/rows.hpp"

namespace arena::results {

// Each is false if the file lacks a game of its contest.
bool export_standings(const store::Summary& summary, bool json, const views::Sink& sink);
bool export_games(const store::Results& results, bool json, const views::Sink& sink);
bool export_moves(const store::Results& results, const runner::Replayer& replayer, bool json,
                  const views::Sink& sink);

// In JSON: the game's rows of `export_moves`, each with its board.
void export_replay(const runner::Replayer& replayer, const runner::ChosenGame& chosen,
                   const views::Sink& sink);

}  // namespace arena::results
