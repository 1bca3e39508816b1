#pragma once

#include <functional>

#include "engine/sim/transcript.hpp"
#include "features/debug/crash_report.hpp"

namespace arena::debug {

// The CPU time of a bot. As in a contest, a move's time includes observing the turns before it.
struct Timing {
  Duration game{};
  Duration first_move{};            // with creating the bot
  Duration slowest_move{};          // of the others
  std::int64_t slowest_number = 0;  // 0 if there was none
};

struct RetracedSeat {
  struct Difference {
    sim::Choice recorded;
    sim::Choice played;
  };

  std::int64_t same_moves = 0;
  std::optional<Difference> difference{};    // in the move after those
  std::optional<sim::Fault> fault{};         // an illegal move counts as one
  std::optional<sim::Choice> last_answer{};  // to the last question, if the record has no answer
  std::optional<Timing> timing{};            // none if the bot did not load
};

// Called with the number of each move, just before the bot is asked for it.
using BeforeMove = std::function<void(std::int64_t number)>;

// Feeds a transcript to a bot, until the bot fails or makes a different move. The
// transcript must fit the rules. This cannot use the game loop, because a transcript lacks whatever
// was hidden from the bot.
RetracedSeat retrace_transcript(const plugin::Rules& rules, const sim::Transcript& transcript,
                                sim::Player& bot, CrashReport& crash_report,
                                const BeforeMove& before_move);

}  // namespace arena::debug
