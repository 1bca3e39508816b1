// A results file as rows. Every column here is public, and stays for good.
#pragma once

#include "report/rows.hpp"
#include "run/replay.hpp"

namespace arena::report {

// Each is false if the file lacks a game of its contest.
bool export_standings(const store::Summary& summary, bool json, const Sink& sink);
bool export_games(const store::Results& results, bool json, const Sink& sink);
bool export_moves(const store::Results& results, const run::Replayer& replayer, bool json,
                  const Sink& sink);

// In JSON: the game's rows of `export_moves`, each with its board.
void export_replay(const run::Replayer& replayer, const run::ChosenGame& chosen, const Sink& sink);

}  // namespace arena::report
