// Records of one seat of one game, for the bot's author. All of these throw InputError.
#pragma once

#include "engine/runner/check.hpp"
#include "engine/runner/replay.hpp"
#include "engine/store/seat_record.hpp"

namespace arena::runner {

struct SeatChoice {
  std::string bot;
  std::optional<std::string> opponent{};
  // Among their games, or without an opponent among all of the contest's. Without a number: the
  // bot's first forfeit, or else its first loss.
  std::optional<std::int64_t> number{};
};

struct ChosenSeat {
  ChosenGame chosen;
  int seat = 0;
};

// None if there is no number, and the bot lost no such game.
std::optional<ChosenSeat> choose_seat(const store::Results& results, const SeatChoice& choice);

// A game that was stored without its moves is played again in jails, at the venue that is then
// asked for. `rules` are the file's; see stored_rules.
store::SeatRecord record_of(const store::Results& results, const plugin::Rules& rules,
                            const ChosenSeat& seat, const std::function<Machine()>& machine);

// Of the test game in which a candidate failed the plan's check. None if it did not fail in one.
std::optional<store::SeatRecord> record_of(const admission::Candidate& candidate, const Plan& plan,
                                           const admission::Catalogue& catalogue);
// For one that did.
store::SeatRecord record_of(const admission::Candidate& candidate, const store::GameFacts& game,
                            const admission::TrialTerms& terms);

// Throws InputError.
void save_record(const store::SeatRecord& record, const std::filesystem::path& path);

}  // namespace arena::runner
