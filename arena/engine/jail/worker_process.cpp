#include "engine/jail/worker_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/room.hpp"
#include "engine/jail/process_status.hpp"
#include "engine/jail/second_try.hpp"

namespace arena::jail {
namespace {

using namespace std::chrono_literals;
using WallClock = std::chrono::steady_clock;

// How often the host checks on a worker that has not answered.
constexpr Duration poll_interval = 10ms;

void require_memory(const Allowance& memory, std::uint64_t needed) {
  if (static_cast<std::uint64_t>(memory.free) >= needed) return;
  throw WorkerLost(
      fmt::format("memory has run out: {}. No bot is to blame.\n{}. Then run the command again.",
                  memory.limit, memory.next_step));
}

// When memory has run out, the kernel holds a worker up, and counts its search for free pages as
// that worker's CPU time.
void require_free_memory() { require_memory(find_free_memory(), 8 * mebibyte); }

}  // namespace

WorkerProcess::WorkerProcess(Launcher& launcher, const Descriptor& bot, const Descriptor* trusted,
                             LaunchRequest request, plugin::Language language)
    : launcher_(launcher),
      memory_(request.memory),
      language_(language),
      is_check_(request.fake_environment.is_active()),
      second_try_(SecondTry::current()) {
  auto to_worker = make_pipe();
  auto from_worker = make_pipe();
  to_worker_ = std::move(to_worker.write_end);
  from_worker_ = std::move(from_worker.read_end);
  for (const int end : {to_worker_.get(), from_worker_.get()}) {
    if (fcntl(end, F_SETFL, O_NONBLOCK) != 0) throw_system_error("set up a pipe");
  }
  std::vector descriptors = {to_worker.read_end.get(), from_worker.write_end.get(), bot.get()};
  if (trusted != nullptr) descriptors.push_back(trusted->get());
  // A second try must not have its two bots run at the same time.
  request.has_mailbox &= second_try_ == nullptr;
  Descriptor mailbox_file;
  if (request.has_mailbox) {
    mailbox_.emplace(mailbox_file);
    descriptors.push_back(mailbox_file.get());
  }
  pid_ = launcher_.start_worker(request, descriptors);
  const int error = clock_getcpuclockid(pid_, &cpu_clock_);
  if (error != 0) throw_system_error("find a worker's clock", error);
  if (second_try_ != nullptr) second_try_->add_worker(cpu_clock_);
}

WorkerProcess::~WorkerProcess() {
  try {
    stop();
  } catch (const MachineError&) {
    // The launcher has died, and its workers with it. The next request to it reports that.
  }
}

void WorkerProcess::stop() {
  if (pid_ != 0) launcher_.reap(std::exchange(pid_, 0));
}

Duration WorkerProcess::cpu_time() const {
  timespec time{};
  if (clock_gettime(cpu_clock_, &time) != 0) throw_system_error("read a worker's clock");
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

bool WorkerProcess::is_blocked() const {
  const auto state = status_field(pid_, "State:");
  // Past a control group's memory.high, a worker is not killed, but waits in this state for good.
  if (state.starts_with('D')) require_free_memory();
  // A Python worker also sleeps while its launcher fetches a file, which may wait for a core.
  return state.starts_with('S') && status_field(launcher_.pid(), "State:").starts_with('S');
}

std::uint64_t WorkerProcess::peak_memory() const {
  const auto peak = status_bytes(pid_, "VmPeak:");
  return peak - std::min(peak, status_bytes(launcher_.pid(), "VmSize:") + bot_stack_mapping +
                                   (mailbox_ ? sizeof(Mailbox) : 0));
}

// A frame nearly always fits into the pipe, and then it is not copied. On a second try, the frame
// is held back until `await`, so that no opponent thinks at the same time and slows the bot down.
void WorkerProcess::post(std::string_view frame) {
  if (outgoing_.empty() && second_try_ == nullptr) frame.remove_prefix(write_now(frame));
  outgoing_ += frame;
}

void WorkerProcess::post_events(std::string_view frame) {
  if (!mailbox_ || !mailbox_->put_events(frame.substr(sizeof(FrameHeader)))) post(frame);
}

bool WorkerProcess::write_some() {
  const auto done = outgoing_.empty() ? 0 : write_now(outgoing_);
  outgoing_.erase(0, done);
  return done > 0;
}

// Returns the number of bytes that no longer need to be written.
std::size_t WorkerProcess::write_now(std::string_view bytes) const {
  const ssize_t written = write(to_worker_.get(), bytes.data(), bytes.size());
  if (written >= 0) return written;
  if (errno == EAGAIN || errno == EINTR) return 0;
  if (errno != EPIPE) throw_system_error("write to a worker");
  // The worker has died. Reading the other pipe will show why.
  return bytes.size();
}

void WorkerProcess::read_some() {
  std::array<char, 64 * kibibyte> buffer;
  const ssize_t got = read(from_worker_.get(), buffer.data(), buffer.size());
  if (got < 0 && errno != EAGAIN && errno != EINTR) throw_system_error("read from a worker");
  if (got > 0) inbox_.add({buffer.data(), static_cast<std::size_t>(got)});
  closed_ = got == 0;
  take_remarks();
}

void WorkerProcess::take_remarks() {
  while (inbox_.state() == Inbox::State::complete && remarks_.take(inbox_.kind(), inbox_.payload()))
    inbox_.drop_first();
}

void WorkerProcess::wait_for_pipes(Duration at_most) const {
  std::array<pollfd, 2> pipes = {{{from_worker_.get(), POLLIN, 0}, {to_worker_.get(), POLLOUT, 0}}};
  const timespec timeout{0, std::clamp<Duration>(at_most, 200us, poll_interval).count()};
  if (ppoll(pipes.data(), outgoing_.empty() ? 1 : 2, &timeout, nullptr) < 0 && errno != EINTR) {
    throw_system_error("wait for a worker");
  }
}

// No bot code has run yet, so this first frame can be trusted, and any failure is the machine's.
void WorkerProcess::await_jail() {
  while (!has_frame_or_died()) {
    wait_for_pipes(poll_interval);
    read_some();
  }
  if (has_frame(Frame::jail_failed)) {
    throw MachineError(fmt::format("a worker could not build its jail: {}. Run `arena doctor`.",
                                   inbox_.payload()));
  }
  if (!has_frame(Frame::jailed)) {
    throw WorkerLost("workers keep dying while they build their jails. Run `arena doctor`.");
  }
  jailed_ = true;
}

// The jail does not let a worker close its pipe, so a closed pipe means that the worker has died.
sim::Fault WorkerProcess::explain_unexpected_input() {
  if (closed_) return explain_wait_status(launcher_.reap(std::exchange(pid_, 0)));
  if (has_frame(Frame::failure_report))
    return explain_failure_report(inbox_.payload(), {memory_, peak_memory()});
  return invalid_message_fault();
}

// A bot that fills all of its memory may run out of time first. It loses either way, but the
// verdict `memory` is more useful to its author. So it may go on while its memory use keeps
// changing. Returns the fault if it then runs out of memory.
std::optional<sim::Fault> WorkerProcess::runs_out_of_memory() {
  if (peak_memory() <= std::min(16 * mebibyte, memory_ / 4)) return std::nullopt;
  const auto footprint = [&] { return peak_memory() + status_bytes(pid_, "VmRSS:"); };
  Duration changed_at = cpu_time();
  const Duration give_up_at = changed_at + 2s;
  for (auto size = footprint();;) {
    wait_for_pipes(poll_interval / 4);
    read_some();
    if (has_frame_or_died()) {
      auto fault = explain_unexpected_input();
      return fault.verdict == sim::Verdict::memory ? std::optional(fault) : std::nullopt;
    }
    const Duration now = cpu_time();
    if (const auto before = std::exchange(size, footprint()); size != before) changed_at = now;
    if (now > give_up_at || now - changed_at > poll_interval || is_blocked()) return std::nullopt;
  }
}

// Lets a move that is too slow go on for a while, so that the verdict can say how long it takes. A
// contest spends less time on that than a check.
void WorkerProcess::let_finish(const TimeBudget& budget, Answer& answer) {
  const auto patience = std::min<Duration>((is_check_ ? 4 : 1) * budget.limit, 1s);
  while (!has_frame_or_died() && cpu_time() - charged_ < budget.left + patience && !is_blocked()) {
    wait_for_pipes(poll_interval);
    read_some();
  }
  if (pid_ != 0) answer.cpu_time = cpu_time() - charged_;
}

sim::Fault WorkerProcess::explain_overrun(const TimeBudget& budget, Answer& answer) {
  require_free_memory();
  if (!was_in_mailbox_ && !has_frame_or_died()) {
    if (auto memory_fault = runs_out_of_memory()) return *memory_fault;
    if (second_try_ != nullptr && !budget.is_for_many_answers) let_finish(budget, answer);
  }
  const bool has_answered =
      was_in_mailbox_ || has_frame(Frame::answers) || has_frame(Frame::loaded);
  return with_location(overrun_fault(budget, answer.cpu_time, has_answered, language_));
}

// Asks a worker that has timed out where it is and what it printed. The verdict does not depend on
// the answer, so the host waits only briefly.
sim::Fault WorkerProcess::with_location(sim::Fault timeout) {
  if (!has_frame_or_died()) launcher_.interrupt(pid_);
  for (const auto end = WallClock::now() + 5 * poll_interval;
       !has_frame_or_died() && WallClock::now() < end;) {
    wait_for_pipes(poll_interval);
    read_some();
  }
  if (has_frame(Frame::failure_report)) {
    auto report = explain_failure_report(inbox_.payload(), {});
    timeout.notes = std::move(report.notes);
    timeout.trace = std::move(report.trace);
    timeout.lane = report.lane;
  }
  if (timeout.trace.empty()) timeout.trace = remarks_.location;
  return timeout;
}

// Returns the exceeded budget, or null. On a first try, every overrun counts. On a second try, an
// overrun counts only if the machine's load cannot explain it.
const TimeBudget* WorkerProcess::overrun_that_counts(std::span<const TimeBudget> budgets,
                                                     Duration used) {
  for (const auto& budget : budgets) {
    if (used <= budget.left) continue;
    if (second_try_ == nullptr) return &budget;
    if (used - budget.left > (max_slowdown - 1) * budget.limit) {
      if (std::exchange(is_in_doubt_, false)) second_try_->remove_doubt();
      return &budget;
    }
    if (!is_in_doubt_ && (budget.is_for_many_answers ? second_try_->was_quiet_throughout()
                                                     : second_try_->was_quiet_during_answer())) {
      return &budget;
    }
  }
  return nullptr;
}

// Handles an overrun that load may have caused, usually by throwing Undecided. After an overrun of
// the limit for a whole game, the game goes on instead, because the overrun may grow too large for
// load to explain. That can take long, so it is not done again for work that was already postponed.
void WorkerProcess::handle_doubtful_overrun(std::span<const TimeBudget> budgets, Duration used) {
  for (const auto& budget : budgets) {
    if (used <= budget.left) continue;
    if (!budget.is_for_many_answers || is_retrying_undecided()) throw Undecided();
    if (!std::exchange(is_in_doubt_, true)) second_try_->add_doubt();
  }
}

// Waits until the worker has sent a frame or died. Returns a fault if its time runs out first.
std::optional<sim::Fault> WorkerProcess::await_frame_or_death(std::span<const TimeBudget> budgets,
                                                              Answer& answer) {
  const auto left = std::ranges::min(budgets, {}, &TimeBudget::left).left;
  const auto sleep_budget = std::ranges::min(budgets, {}, &TimeBudget::blocked_left);
  // Usually the answer has already arrived while the host waited for another worker.
  if (!has_frame_or_died()) read_some();
  // A bot that is only a little too slow has answered before it can be asked where it is.
  bool must_locate = second_try_ != nullptr;
  while (!has_frame_or_died()) {
    const auto started = WallClock::now();
    const auto until_due = (must_locate ? left - left / 4 : left) - answer.cpu_time;
    if (until_due <= Duration() && std::exchange(must_locate, false)) launcher_.locate(pid_);
    wait_for_pipes(std::min(answer.cpu_time > left ? poll_interval : until_due,
                            poll_interval - unchecked_time_));
    // Blocked time grows by one poll interval each time that the worker is seen asleep. So waiting
    // for a core never counts, nor does time in which the host was stopped. The state is checked
    // before reading, so that a worker that has just answered does not seem asleep.
    unchecked_time_ += WallClock::now() - started;
    const bool asleep = unchecked_time_ >= poll_interval && is_blocked();
    if (unchecked_time_ >= poll_interval) unchecked_time_ = {};
    const bool wrote = write_some();
    read_some();
    if (has_frame_or_died()) break;
    if (asleep && !wrote) answer.blocked_time += poll_interval;

    answer.cpu_time = cpu_time() - charged_;
    if (const auto* budget = overrun_that_counts(budgets, answer.cpu_time))
      return explain_overrun(*budget, answer);
    if (answer.blocked_time > sleep_budget.blocked_left)
      return with_location(sleep_fault(sleep_budget));
  }
  return std::nullopt;
}

// A worker has one thread, so its CPU time cannot have grown by more than the time that has passed.
bool WorkerProcess::is_due_for_timing() {
  const auto now = WallClock::now();
  if (now - timed_at_ < timing_step_) return false;
  timed_at_ = now;
  return true;
}

WorkerProcess::Answer WorkerProcess::await(Frame expected, std::span<const TimeBudget> budgets) {
  if (!jailed_) await_jail();
  if (second_try_ != nullptr) second_try_->begin_answer();
  if (!std::exchange(was_in_mailbox_, false)) inbox_.drop_first();
  remarks_.location.clear();
  take_remarks();
  Answer answer;
  const auto in_mailbox = mailbox_ ? mailbox_->take_answers() : std::nullopt;
  if (in_mailbox && (!outgoing_.empty() || !inbox_.is_empty())) throw WireError();
  was_in_mailbox_ = in_mailbox.has_value();
  if (in_mailbox && !is_due_for_timing()) return {*in_mailbox};
  if (!in_mailbox) answer.fault = await_frame_or_death(budgets, answer);
  if (pid_ != 0) answer.cpu_time = cpu_time() - charged_;
  charged_ += answer.cpu_time;
  // An answer to a message that has not been completely sent must be forged.
  if (!answer.fault && !in_mailbox && (!has_frame(expected) || !outgoing_.empty()))
    answer.fault = explain_unexpected_input();
  if (!answer.fault) {
    if (const auto* budget = overrun_that_counts(budgets, answer.cpu_time)) {
      answer.fault = explain_overrun(*budget, answer);
    } else {
      handle_doubtful_overrun(budgets, answer.cpu_time);
    }
  }
  if (answer.fault) {
    stop();
    remarks_.explain(*answer.fault);
    // The refusal may have come from the machine, and not from the bot's limit.
    if (answer.fault->verdict == sim::Verdict::memory)
      require_memory(find_grantable_memory(), memory_ + bot_stack_size);
  } else {
    answer.payload = in_mailbox ? *in_mailbox : inbox_.payload();
  }
  return answer;
}

}  // namespace arena::jail
