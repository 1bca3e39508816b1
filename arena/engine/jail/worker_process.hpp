#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/jail/inbox.hpp"
#include "engine/jail/launcher.hpp"
#include "engine/jail/meter.hpp"
#include "engine/sim/player.hpp"

namespace arena::jail {

// How much of a worker's time an answer may take, and what to call that limit in a verdict.
struct Allowance {
  Duration left;
  Duration blocked_left;
  Duration limit;
  const char* purpose;  // "a move"
  bool is_for_many_answers = false;
};

class SecondTry;

// The host's end of one jailed process. Nothing that the worker does can block or crash the host.
class WorkerProcess {
 public:
  // `trusted` is the plugin that the order's task needs, or null.
  WorkerProcess(Launcher& launcher, const Descriptor& bot, const Descriptor* trusted,
                const LaunchOrder& order);
  ~WorkerProcess();

  void post(std::string_view frame);

  struct Answer {
    std::string_view payload{};  // valid until the next call
    std::optional<sim::Fault> fault{};
    Duration cpu_time{};  // since the last answer
    Duration blocked_time{};
  };
  // Waits for a frame of that kind, which must come within each allowance. A fault ends the worker.
  // On a second try, it may throw Undecided.
  Answer await(Frame expected, std::span<const Allowance> allowances);
  Answer await(Frame expected, const Allowance& allowance) {
    return await(expected, {&allowance, 1});
  }
  void stop();

  // Only while it runs.
  std::uint64_t peak_memory() const { return meter_->peak_memory(); }

 private:
  bool has_news() const { return closed_ || inbox_.state() != Inbox::State::incomplete; }
  bool holds(Frame kind) const {
    return inbox_.state() == Inbox::State::complete && inbox_.kind() == kind;
  }

  void await_jail();
  std::optional<sim::Fault> await_news(std::span<const Allowance> allowances, Answer& answer);
  const Allowance* overrun_that_counts(std::span<const Allowance> allowances, Duration used);
  void doubt_any_overrun(std::span<const Allowance> allowances, Duration used);
  void wait_for_traffic(Duration at_most) const;
  bool write_some();
  std::size_t write_now(std::string_view bytes) const;
  void read_some();
  sim::Fault fault_in_news();
  std::optional<sim::Fault> runs_out_of_memory();
  sim::Fault with_whereabouts(sim::Fault timeout);

  Launcher& launcher_;
  std::uint64_t memory_;
  SecondTry* second_try_;  // null on a first try
  bool is_in_doubt_ = false;
  Descriptor to_worker_;
  Descriptor from_worker_;
  pid_t pid_ = 0;
  std::optional<Meter> meter_;
  bool jailed_ = false;
  bool closed_ = false;
  Duration charged_{};
  Duration unseen_{};  // waited for, over any number of answers, since the last glance
  std::string outgoing_;
  Inbox inbox_;
};

}  // namespace arena::jail
