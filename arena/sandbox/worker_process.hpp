#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "plugin/snapshot.hpp"
#include "sandbox/launcher.hpp"
#include "sandbox/meter.hpp"
#include "sandbox/wire.hpp"
#include "sim/player.hpp"

namespace arena::sandbox {

// How much of a worker's time an answer may take, and what to call that limit in a verdict.
struct Allowance {
  Duration left;
  Duration blocked_left;
  Duration limit;
  const char* purpose;  // "a move"
};

// The host's end of one jailed process. Nothing that the worker does can block or crash the host.
class WorkerProcess {
 public:
  // `rules` may be null. A disguise other than 0 shifts the worker's clocks and dirties its heap.
  WorkerProcess(Launcher& launcher, const plugin::Snapshot& bot, const plugin::Snapshot* rules,
                std::uint64_t memory, std::uint32_t disguise);
  ~WorkerProcess();

  void post(std::string_view frame);

  struct Answer {
    std::string_view payload{};  // valid until the next call
    std::optional<sim::Fault> fault{};
    Duration cpu_time{};  // since the last answer
    Duration blocked_time{};
  };
  // Waits for a frame of that kind. After a fault the worker is of no more use.
  Answer await(Frame expected, const Allowance& allowance);

  std::uint64_t peak_memory() const { return meter_->peak_memory(); }

 private:
  enum class Arrival { incomplete, complete, garbage, closed };

  Answer await_any(const Allowance& allowance);
  void await_jail();
  void wait_for_traffic(Duration at_most) const;
  bool write_some();
  Arrival read_some();
  Arrival arrival() const;
  FrameHeader header() const;
  std::string_view take_payload();
  sim::Fault fault_of(Arrival arrival);
  std::optional<sim::Fault> runs_out_of_memory();
  int reap();

  Launcher& launcher_;
  std::uint64_t memory_;
  Descriptor to_worker_;
  Descriptor from_worker_;
  pid_t pid_ = 0;
  std::optional<Meter> meter_;
  bool jailed_ = false;
  Duration charged_{};
  Duration unseen_{};  // waited for, over any number of answers, since the last glance
  std::string outgoing_;
  std::string incoming_;
  std::size_t taken_ = 0;  // the start of incoming_ that has been handed out
};

}  // namespace arena::sandbox
