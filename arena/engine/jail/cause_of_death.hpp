// From the way that a worker ended to a verdict that its bot's author can act on.
#pragma once

#include "base/error.hpp"
#include "engine/jail/wire.hpp"
#include "engine/sim/player.hpp"

namespace arena::jail {

// A worker was killed from outside, as by the kernel when the machine is out of memory. A bot
// cannot bring this about, or it could stop a contest.
class WorkerLost : public MachineError {
 public:
  using MachineError::MachineError;
};

// For arena_give_up.
sim::Fault explain_giving_up(std::uint32_t why, std::string_view text,
                             std::optional<std::uint64_t> memory_limit);

// `payload` is that of a `dying` frame, and is not trusted.
sim::Fault explain_last_words(std::string_view payload, std::uint64_t memory_limit);

// For a worker that died in silence. Throws WorkerLost if it was killed from outside.
sim::Fault explain_wait_status(int status);

sim::Fault tampered_with_the_wire();

}  // namespace arena::jail
