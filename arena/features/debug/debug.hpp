// Retracing a record in this process, with no jail, where a debugger can follow.
#pragma once

#include "engine/admission/entry.hpp"
#include "engine/runner/plan.hpp"
#include "engine/store/seat_record.hpp"
#include "features/debug/retrace_transcript.hpp"
#include "features/debug/watched_player.hpp"

namespace arena::debug {

struct DebugPlan {
  admission::Mention bot;
  std::filesystem::path record;
  std::optional<admission::Mention> game{};
  std::optional<std::string> stop{};  // a move's number, or "last"
  bool sanitize = false;
  compile::Options compiling{};
};

// Told as the retrace goes, because a crash ends it with no result.
struct DebugNews {
  std::function<void(const store::SeatRecord&, const plugin::Rules&)> begins;
  std::function<void(const std::string& warning)> warns;
  std::function<void(std::int64_t move)> stops;
  std::string crash_advice;
};

struct DebugResult {
  std::string name;
  std::shared_ptr<const plugin::Rules> rules;
  contest::Limits limits;
  std::optional<sim::Verdict> recorded_forfeit;
  // Its fault is also what keeps a bot from loading, and a recorded timeout that happens again.
  RetracedSeat retraced{};
  std::optional<Timing> timing{};  // none if the bot did not load

  bool went_well() const { return !retraced.fault && !retraced.difference; }
};

// For a bot with a sanitizer, the program first starts over. Call it once: the bot stays loaded,
// so that a report of leaks can name its functions. Throws InputError.
DebugResult debug_record(const DebugPlan& plan, const admission::Catalogue& catalogue,
                         const DebugNews& news);

bool is_in_a_debugger();

}  // namespace arena::debug
