// Turns the way in which a worker ended into a fault that the bot's author can understand.
#pragma once

#include "base/error.hpp"
#include "engine/jail/wire.hpp"
#include "engine/sim/player.hpp"

namespace arena::jail {

// A worker was killed from outside, for example by the kernel when the machine is out of memory. A
// bot must never be able to cause this error, because it can stop a contest.
class WorkerLost : public MachineError {
 public:
  using MachineError::MachineError;
};

// The fault of a shared worker that has given up starts with this. The reason may follow.
constexpr std::string_view cannot_share_text = "It cannot share a worker. ";

// The memory of a bot that has failed.
struct MemoryUse {
  std::uint64_t limit = 0;
  std::uint64_t peak = 0;
};

// The fault of a bot that called arena_give_up.
sim::Fault explain_give_up(std::uint32_t why, std::string_view text,
                           std::optional<MemoryUse> memory);

// `payload` comes from a `failure_report` frame, and is not trusted.
sim::Fault explain_failure_report(std::string_view payload, MemoryUse memory);

// The fault of a worker that died without a report. Throws WorkerLost if it was killed from
// outside.
sim::Fault explain_wait_status(int status);

// The fault of a worker that sent an invalid message.
sim::Fault invalid_message_fault();

}  // namespace arena::jail
