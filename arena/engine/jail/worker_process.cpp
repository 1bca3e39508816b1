#include "engine/jail/worker_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "engine/jail/cause_of_death.hpp"
#include "engine/jail/second_try.hpp"
#include "engine/jail/undecided.hpp"

namespace arena::jail {
namespace {

using namespace std::chrono_literals;
using WallClock = std::chrono::steady_clock;

// How often a silent worker is looked at.
constexpr Duration glance = 10ms;

sim::Fault timeout(const std::string& deed, const std::string& advice) {
  return {sim::Verdict::timeout,
          "It " + deed + ".\n" + advice + " A timeout depends on the machine."};
}

sim::Fault overran(const Allowance& allowance) {
  return timeout("used more than the " + duration_text(allowance.limit) +
                     " of CPU time allowed for " + allowance.purpose,
                 "Look for an endless loop, or do less work.");
}

Descriptor without_blocking(Descriptor descriptor) {
  if (fcntl(descriptor.get(), F_SETFL, O_NONBLOCK) != 0) throw_system_error("set up a pipe");
  return descriptor;
}

}  // namespace

WorkerProcess::WorkerProcess(Launcher& launcher, const Descriptor& bot, const Descriptor* trusted,
                             const LaunchOrder& order)
    : launcher_(launcher), memory_(order.memory), second_try_(SecondTry::current()) {
  auto down = make_pipe();
  auto up = make_pipe();
  to_worker_ = without_blocking(std::move(down.write_end));
  from_worker_ = without_blocking(std::move(up.read_end));
  std::vector descriptors = {down.read_end.get(), up.write_end.get(), bot.get()};
  if (trusted != nullptr) descriptors.push_back(trusted->get());
  pid_ = launcher_.start_worker(order, descriptors);
  meter_.emplace(pid_, launcher_.pid());
  if (second_try_ != nullptr) second_try_->add_worker(pid_);
}

WorkerProcess::~WorkerProcess() {
  try {
    stop();
  } catch (const MachineError&) {
    // The launcher has died, and so have its workers. The next request to it says so.
  }
}

void WorkerProcess::stop() {
  if (pid_ != 0) launcher_.reap(std::exchange(pid_, 0));
}

// A frame nearly always fits the pipe, and is then not copied. On a second try it is held back
// until its answer is awaited, so that no opponent thinks at the same time and slows the bot down.
void WorkerProcess::post(std::string_view frame) {
  if (outgoing_.empty() && second_try_ == nullptr) frame.remove_prefix(write_now(frame));
  outgoing_ += frame;
}

bool WorkerProcess::write_some() {
  const auto done = outgoing_.empty() ? 0 : write_now(outgoing_);
  outgoing_.erase(0, done);
  return done > 0;
}

// Gives the number of bytes that are dealt with.
std::size_t WorkerProcess::write_now(std::string_view bytes) const {
  const ssize_t written = write(to_worker_.get(), bytes.data(), bytes.size());
  if (written >= 0) return written;
  if (errno == EAGAIN || errno == EINTR) return 0;
  if (errno != EPIPE) throw_system_error("write to a worker");
  // The worker has died. The other pipe says why.
  return bytes.size();
}

void WorkerProcess::read_some() {
  std::array<char, 64 * kibibyte> buffer;
  const ssize_t got = read(from_worker_.get(), buffer.data(), buffer.size());
  if (got < 0 && errno != EAGAIN && errno != EINTR) throw_system_error("read from a worker");
  if (got > 0) inbox_.add({buffer.data(), static_cast<std::size_t>(got)});
  closed_ = got == 0;
}

void WorkerProcess::wait_for_traffic(Duration at_most) const {
  std::array<pollfd, 2> pipes = {{{from_worker_.get(), POLLIN, 0}, {to_worker_.get(), POLLOUT, 0}}};
  const timespec timeout{0, std::clamp<Duration>(at_most, 200us, glance).count()};
  if (ppoll(pipes.data(), outgoing_.empty() ? 1 : 2, &timeout, nullptr) < 0 && errno != EINTR) {
    throw_system_error("wait for a worker");
  }
}

// No bot code has run yet, so this one frame can be believed, and any failure is the machine's.
void WorkerProcess::await_jail() {
  while (!has_news()) {
    wait_for_traffic(glance);
    read_some();
  }
  if (holds(Frame::broken)) {
    throw MachineError("a worker could not build its jail: " + std::string(inbox_.payload()) +
                       ". Run `arena doctor`.");
  }
  if (!holds(Frame::jailed)) {
    throw WorkerLost("workers keep dying while they build their jails. Run `arena doctor`.");
  }
  jailed_ = true;
}

// The jail does not let a worker close its pipe, so a closed one means that it has died.
sim::Fault WorkerProcess::fault_in_news() {
  if (closed_) return explain_wait_status(launcher_.reap(std::exchange(pid_, 0)));
  if (holds(Frame::dying)) return explain_last_words(inbox_.payload(), memory_);
  return tampered_with_the_wire();
}

// Filling all of its memory can take a bot longer than a move may. It has forfeited either way, but
// `memory` is the verdict that helps, so it may go on for as long as its memory keeps changing.
std::optional<sim::Fault> WorkerProcess::runs_out_of_memory() {
  if (peak_memory() <= std::min(16 * mebibyte, memory_ / 4)) return std::nullopt;
  const auto footprint = [&] { return peak_memory() + meter_->resident_memory(); };
  Duration changed_at = meter_->cpu_time();
  const Duration give_up_at = changed_at + 2s;
  for (auto size = footprint();;) {
    wait_for_traffic(glance / 4);
    read_some();
    if (has_news()) {
      auto fault = fault_in_news();
      return fault.verdict == sim::Verdict::memory ? std::optional(fault) : std::nullopt;
    }
    const Duration now = meter_->cpu_time();
    if (const auto before = std::exchange(size, footprint()); size != before) changed_at = now;
    if (now > give_up_at || now - changed_at > glance || meter_->is_blocked()) return std::nullopt;
  }
}

// Asks a worker that is out of time where it is and what it printed. The verdict does not depend on
// the answer, so it is not waited for long.
sim::Fault WorkerProcess::with_whereabouts(sim::Fault timeout) {
  if (!has_news()) launcher_.interrupt(pid_);
  for (const auto end = WallClock::now() + 5 * glance; !has_news() && WallClock::now() < end;) {
    wait_for_traffic(glance);
    read_some();
  }
  if (holds(Frame::dying)) {
    auto said = explain_last_words(inbox_.payload(), memory_);
    timeout.notes = std::move(said.notes);
    timeout.trace = std::move(said.trace);
    timeout.lane = said.lane;
  }
  return timeout;
}

// On a first try, any does. On a second, one that the machine's load cannot explain.
const Allowance* WorkerProcess::overrun_that_counts(std::span<const Allowance> allowances,
                                                    Duration used) {
  for (const auto& allowance : allowances) {
    if (used <= allowance.left) continue;
    if (second_try_ == nullptr) return &allowance;
    if (used - allowance.left > (largest_slowdown - 1) * allowance.limit) {
      if (std::exchange(is_in_doubt_, false)) second_try_->remove_doubt();
      return &allowance;
    }
    if (!is_in_doubt_ && (allowance.is_for_many_answers ? second_try_->was_quiet_throughout()
                                                        : second_try_->was_quiet_during_answer())) {
      return &allowance;
    }
  }
  return nullptr;
}

// An overrun of a whole game may yet grow too large for doubt, so the game goes on. That can take
// long, and is not done again for work that has waited.
void WorkerProcess::doubt_any_overrun(std::span<const Allowance> allowances, Duration used) {
  for (const auto& allowance : allowances) {
    if (used <= allowance.left) continue;
    if (!allowance.is_for_many_answers || is_retrying_undecided()) throw Undecided();
    if (!std::exchange(is_in_doubt_, true)) second_try_->add_doubt();
  }
}

// Gives a fault if the worker's time runs out first.
std::optional<sim::Fault> WorkerProcess::await_news(std::span<const Allowance> allowances,
                                                    Answer& answer) {
  const auto left = std::ranges::min(allowances, {}, &Allowance::left).left;
  const auto blocked_left = std::ranges::min(allowances, {}, &Allowance::blocked_left).blocked_left;
  // While the host waited for one worker, the others have mostly answered.
  if (!has_news()) read_some();
  while (!has_news()) {
    const auto started = WallClock::now();
    const auto until_overrun = answer.cpu_time > left ? glance : left - answer.cpu_time;
    wait_for_traffic(std::min(until_overrun, glance - unseen_));
    // Only time seen asleep counts, a glance at a time: never a wait for a core, or a stopped host.
    // Looking before reading keeps a worker that has just answered from seeming asleep.
    unseen_ += WallClock::now() - started;
    const bool asleep = unseen_ >= glance && meter_->is_blocked();
    if (unseen_ >= glance) unseen_ = {};
    const bool wrote = write_some();
    read_some();
    if (has_news()) break;
    if (asleep && !wrote) answer.blocked_time += glance;

    answer.cpu_time = meter_->cpu_time() - charged_;
    if (const auto* allowance = overrun_that_counts(allowances, answer.cpu_time)) {
      const auto hunger = runs_out_of_memory();
      return hunger ? *hunger : with_whereabouts(overran(*allowance));
    }
    if (answer.blocked_time > blocked_left) {
      return with_whereabouts(
          timeout("slept or waited for too long", "Take out any sleep, lock or read."));
    }
  }
  return std::nullopt;
}

WorkerProcess::Answer WorkerProcess::await(Frame expected, std::span<const Allowance> allowances) {
  if (!jailed_) await_jail();
  if (second_try_ != nullptr) second_try_->begin_answer();
  inbox_.drop_first();
  Answer answer;
  answer.fault = await_news(allowances, answer);
  if (pid_ != 0) answer.cpu_time = meter_->cpu_time() - charged_;
  charged_ += answer.cpu_time;
  // An answer to a message that has not all been sent is a forgery too.
  if (!answer.fault && (!holds(expected) || !outgoing_.empty())) answer.fault = fault_in_news();
  if (!answer.fault) {
    if (const auto* allowance = overrun_that_counts(allowances, answer.cpu_time)) {
      answer.fault = overran(*allowance);
    } else {
      doubt_any_overrun(allowances, answer.cpu_time);
    }
  }
  if (answer.fault) {
    stop();
  } else {
    answer.payload = inbox_.payload();
  }
  return answer;
}

}  // namespace arena::jail
