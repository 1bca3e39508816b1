#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/jail/host_mailbox.hpp"
#include "engine/jail/inbox.hpp"
#include "engine/jail/launcher.hpp"
#include "engine/jail/remarks.hpp"
#include "engine/jail/time_budget.hpp"
#include "engine/sim/player.hpp"

namespace arena::jail {

class SecondTry;

// The host's connection to one jailed process. Nothing that the worker does can block or crash the
// host. Its time and memory are measured from outside, where the bot cannot change the figures.
class WorkerProcess {
 public:
  // `trusted` is the extra file that the request's Task needs, or null.
  WorkerProcess(Launcher& launcher, const Descriptor& bot, const Descriptor* trusted,
                LaunchRequest request, plugin::Language language = {});
  ~WorkerProcess();

  // Sends a frame, or queues it. Never blocks.
  void post(std::string_view frame);
  // The same for a frame of events, whose answers are awaited next.
  void post_events(std::string_view frame);
  // From now on, answers that come this soon after the clock was last read are not timed. Their
  // time is added to a later answer's. It has no effect on a second try.
  void time_coarsely(Duration step) { timing_step_ = step; }

  struct Answer {
    std::string_view payload{};  // valid until the next call
    std::optional<sim::Fault> fault{};
    Duration cpu_time{};  // since the last answer
    Duration blocked_time{};
  };
  // Waits for a frame of the expected kind, which must arrive within every budget. After a fault,
  // the worker is stopped. On a second try, this may throw Undecided. After `post_events`, it may
  // throw WireError.
  Answer await(Frame expected, std::span<const TimeBudget> budgets);
  Answer await(Frame expected, const TimeBudget& budget) { return await(expected, {&budget, 1}); }
  void stop();

  Remarks& remarks() { return remarks_; }
  const Remarks& remarks() const { return remarks_; }

  // The peak size of the address space, without what the worker started with and the bot's stack.
  // Call this only while the worker runs.
  std::uint64_t peak_memory() const;

 private:
  Duration cpu_time() const;
  // Returns true if the worker is sleeping or reading. Waiting for a free core does not count.
  bool is_blocked() const;
  bool has_frame_or_died() const { return closed_ || inbox_.state() != Inbox::State::incomplete; }
  bool has_frame(Frame kind) const {
    return inbox_.state() == Inbox::State::complete && inbox_.kind() == kind;
  }

  bool is_due_for_timing();
  void await_jail();
  std::optional<sim::Fault> await_frame_or_death(std::span<const TimeBudget> budgets,
                                                 Answer& answer);
  const TimeBudget* overrun_that_counts(std::span<const TimeBudget> budgets, Duration used);
  void handle_doubtful_overrun(std::span<const TimeBudget> budgets, Duration used);
  void wait_for_pipes(Duration at_most) const;
  bool write_some();
  std::size_t write_now(std::string_view bytes) const;
  void read_some();
  void take_remarks();
  sim::Fault explain_unexpected_input();
  std::optional<sim::Fault> runs_out_of_memory();
  void let_finish(const TimeBudget& budget, Answer& answer);
  sim::Fault explain_overrun(const TimeBudget& budget, Answer& answer);
  sim::Fault with_location(sim::Fault timeout);

  Launcher& launcher_;
  std::uint64_t memory_;
  plugin::Language language_;
  bool is_check_;
  SecondTry* second_try_;  // null on a first try
  bool is_in_doubt_ = false;
  Descriptor to_worker_;
  Descriptor from_worker_;
  std::optional<HostMailbox> mailbox_;
  bool was_in_mailbox_ = false;  // the latest answer
  Duration timing_step_{};
  std::chrono::steady_clock::time_point timed_at_;
  pid_t pid_ = 0;
  clockid_t cpu_clock_{};
  bool jailed_ = false;
  bool closed_ = false;
  Duration charged_{};         // the CPU time of all earlier answers
  Duration unchecked_time_{};  // the time waited since the worker's state was last checked
  std::string outgoing_;
  Inbox inbox_;
  Remarks remarks_;
};

}  // namespace arena::jail
