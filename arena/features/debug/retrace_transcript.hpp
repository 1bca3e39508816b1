#pragma once

#include "engine/sim/retrace.hpp"
#include "engine/sim/transcript.hpp"

namespace arena::debug {

struct RetracedSeat {
  std::int64_t same_moves = 0;
  std::optional<sim::Retrace::Difference> difference{};  // its own `fault` is never set
  std::optional<sim::Fault> fault{};                     // an illegal move counts as one
  std::optional<sim::Move> last_answer{};  // to the last question, if the record has no answer
};

// Feeds a transcript to `bot` one step at a time, until the bot fails or makes a different move.
// The transcript must fit the rules. The moves of a turn always come by `show`, never with `ask`.
//
// It cannot use the game loop, because a transcript lacks whatever was hidden from the bot.
RetracedSeat retrace_transcript(const plugin::Rules& rules, const sim::Transcript& transcript,
                                sim::Player& bot);

}  // namespace arena::debug
