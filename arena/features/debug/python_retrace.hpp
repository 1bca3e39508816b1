#pragma once

#include "common/cli/command_line.hpp"
#include "engine/admission/entry.hpp"
#include "engine/jail/python_terms.hpp"
#include "engine/store/seat_record.hpp"
#include "features/debug/retrace_transcript.hpp"

namespace arena::debug {

// Retraces a Python bot in a worker that has no jail, and has this terminal for pdb. `stop` is the
// number of a move, or 0. Throws Refusal.
RetracedSeat retrace_python(const store::SeatRecord& record, const plugin::Rules& rules,
                            const admission::Entry& entry, jail::PythonBot python,
                            std::int64_t stop, cli::Context& context);

}  // namespace arena::debug
