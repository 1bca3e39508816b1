// Makes a record of one seat of one game, for the bot's author. These functions throw InputError.
#pragma once

#include "engine/runner/check.hpp"
#include "engine/runner/replay.hpp"
#include "engine/store/seat_record.hpp"

namespace arena::runner {

struct ChosenSeat {
  ChosenGame chosen;
  int seat = 0;
};

// Returns the entrant's seat in a game. If it has several, one that forfeited comes first.
std::optional<int> telling_seat_of(contest::EntrantId entrant, const store::StoredGame& game);

// `rules` come from `stored_rules`. A game that was stored without its moves is played again in
// jails, and only then is `machine` called.
store::SeatRecord record_of(const store::Results& results, const plugin::Rules& rules,
                            const ChosenSeat& seat, const std::function<Machine()>& machine);

// For a game that is in no results file.
store::SeatRecord record_of(const jail::BotProgram& bot, const store::GameFacts& game,
                            const admission::TrialTerms& terms, sim::Transcript transcript);

// Returns the record of the test game that a candidate has failed.
store::SeatRecord record_of(const admission::Candidate& candidate, const store::GameFacts& game,
                            const admission::TrialTerms& terms);

}  // namespace arena::runner
