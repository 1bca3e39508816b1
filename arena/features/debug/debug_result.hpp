// What `arena debug` found, and how it is printed.
#pragma once

#include "engine/store/seat_record.hpp"
#include "features/debug/retrace_transcript.hpp"
#include "views/json.hpp"
#include "views/table.hpp"

namespace arena::debug {

struct DebugResult {
  std::string name;
  std::shared_ptr<const plugin::Rules> rules;
  contest::Limits limits;
  std::optional<sim::Verdict> recorded_forfeit;
  // Its fault may also be a failure to load, or a recorded timeout that happened again.
  RetracedSeat retraced{};

  bool went_well() const { return !retraced.fault && !retraced.difference; }
};

// Says what happened in the recorded game.
std::string record_heading(const store::SeatRecord& record, const plugin::Rules& rules,
                           const views::Palette& palette);
std::string as_text(const DebugResult& result, const views::Palette& palette);
views::Json as_json(const DebugResult& result);

}  // namespace arena::debug
