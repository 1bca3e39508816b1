#pragma once

#include "engine/sim/retrace.hpp"
#include "engine/sim/transcript.hpp"

namespace arena::sim {

struct RetracedSeat {
  std::int64_t same_moves = 0;
  std::optional<Retrace::Difference> difference{};  // never one with a fault
  std::optional<Fault> fault{};                     // an illegal move too
  std::optional<Move> last_answer{};                // to a question that the transcript leaves open
};

// Feeds `fresh` a transcript that fits the rules, a move at a time, up to its first fault or
// different move. A turn's news always comes by `show`, and never with `ask`.
RetracedSeat retrace_transcript(const plugin::Rules& rules, const Transcript& transcript,
                                Player& fresh);

}  // namespace arena::sim
