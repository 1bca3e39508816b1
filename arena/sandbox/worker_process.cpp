#include "sandbox/worker_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "sandbox/cause_of_death.hpp"

namespace arena::sandbox {
namespace {

using namespace std::chrono_literals;
using WallClock = std::chrono::steady_clock;

constexpr std::uint32_t largest_frame = mebibyte;
// How often a silent worker is looked at.
constexpr Duration glance = 10ms;

sim::Fault timeout(const std::string& deed, const std::string& advice) {
  return {sim::Verdict::timeout, "It " + deed + ".\n" + advice};
}

sim::Fault overran(const Allowance& allowance) {
  return timeout("used more than the " + duration_text(allowance.limit) +
                     " of CPU time allowed for " + allowance.purpose,
                 "Look for an endless loop, or do less work. A faster machine could differ.");
}

Descriptor without_blocking(Descriptor descriptor) {
  if (fcntl(descriptor.get(), F_SETFL, O_NONBLOCK) != 0) throw_system_error("set up a pipe");
  return descriptor;
}

}  // namespace

WorkerProcess::WorkerProcess(Launcher& launcher, const plugin::Snapshot& bot,
                             const plugin::Snapshot* rules, std::uint64_t memory,
                             std::uint32_t disguise)
    : launcher_(launcher), memory_(memory) {
  auto down = make_pipe();
  auto up = make_pipe();
  to_worker_ = without_blocking(std::move(down.write_end));
  from_worker_ = without_blocking(std::move(up.read_end));
  std::vector descriptors = {down.read_end.get(), up.write_end.get(), bot.file().get()};
  if (rules != nullptr) descriptors.push_back(rules->file().get());
  pid_ = launcher_.start_worker({.memory = memory, .disguise = disguise}, descriptors);
  meter_.emplace(pid_, launcher_.pid());
}

WorkerProcess::~WorkerProcess() {
  try {
    if (pid_ != 0) reap();
  } catch (const MachineError&) {
    // The launcher has died, and so have its workers. The next request to it says so.
  }
}

int WorkerProcess::reap() { return launcher_.reap(std::exchange(pid_, 0)); }

void WorkerProcess::post(std::string_view frame) {
  outgoing_ += frame;
  write_some();
}

bool WorkerProcess::write_some() {
  if (outgoing_.empty()) return false;
  const ssize_t written = write(to_worker_.get(), outgoing_.data(), outgoing_.size());
  if (written > 0) outgoing_.erase(0, written);
  // The worker has died. The other pipe says why.
  if (written < 0 && errno == EPIPE) outgoing_.clear();
  return written > 0;
}

FrameHeader WorkerProcess::header() const { return WireReader(incoming_).get<FrameHeader>(); }

WorkerProcess::Arrival WorkerProcess::arrival() const {
  if (incoming_.size() < sizeof(FrameHeader)) return Arrival::incomplete;
  const auto [frame, size] = header();
  if (size > largest_frame || frame < Frame::jailed || frame > Frame::dying)
    return Arrival::garbage;
  return incoming_.size() >= sizeof(FrameHeader) + size ? Arrival::complete : Arrival::incomplete;
}

WorkerProcess::Arrival WorkerProcess::read_some() {
  std::array<char, 64 * kibibyte> buffer;
  const ssize_t got = read(from_worker_.get(), buffer.data(), buffer.size());
  if (got == 0) return Arrival::closed;
  if (got < 0 && errno != EAGAIN && errno != EINTR) throw_system_error("read from a worker");
  if (got > 0) incoming_.append(buffer.data(), got);
  return arrival();
}

std::string_view WorkerProcess::take_payload() {
  taken_ = sizeof(FrameHeader) + header().size;
  return std::string_view(incoming_).substr(sizeof(FrameHeader), header().size);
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
  Arrival found = Arrival::incomplete;
  while (found == Arrival::incomplete) {
    wait_for_traffic(glance);
    found = read_some();
  }
  if (found != Arrival::complete) throw MachineError("a worker died while it built its jail.");
  const auto reason = take_payload();
  if (header().frame != Frame::jailed) {
    throw MachineError("a worker could not build its jail: " + std::string(reason));
  }
  jailed_ = true;
}

// The jail does not let a worker close its pipe, so a closed one means that it has died.
sim::Fault WorkerProcess::fault_of(Arrival arrival) {
  if (arrival == Arrival::closed) return explain_wait_status(reap());
  if (arrival == Arrival::complete && header().frame == Frame::dying) {
    return explain_last_words(take_payload(), memory_);
  }
  return tampered_with_the_wire();
}

// Filling all of its memory can take a bot longer than a move may. It has forfeited either way, but
// `memory` is the verdict that helps, so it may go on for as long as it keeps growing.
std::optional<sim::Fault> WorkerProcess::runs_out_of_memory() {
  const Duration give_up_at = meter_->cpu_time() + 2s;
  Duration grew_at = meter_->cpu_time();
  for (auto peak = peak_memory(); peak > std::min(16 * mebibyte, memory_ / 4);) {
    wait_for_traffic(glance);
    if (const auto found = read_some(); found != Arrival::incomplete) {
      auto fault = fault_of(found);
      return fault.verdict == sim::Verdict::memory ? std::optional(fault) : std::nullopt;
    }
    const Duration now = meter_->cpu_time();
    if (const auto grown = peak_memory(); grown > peak) {
      peak = grown;
      grew_at = now;
    }
    if (now > give_up_at || now - grew_at > 100ms || meter_->is_blocked()) break;
  }
  return std::nullopt;
}

WorkerProcess::Answer WorkerProcess::await_any(const Allowance& allowance) {
  Answer answer;
  Arrival found = arrival();
  while (found == Arrival::incomplete) {
    const auto started = WallClock::now();
    wait_for_traffic(std::min(allowance.left - answer.cpu_time, glance - unseen_));
    // Only time seen asleep counts, a glance at a time: never a wait for a core, or a stopped host.
    // Looking before reading keeps a worker that has just answered from seeming asleep.
    unseen_ += WallClock::now() - started;
    const bool asleep = unseen_ >= glance && meter_->is_blocked();
    if (unseen_ >= glance) unseen_ = {};
    const bool wrote = write_some();
    found = read_some();
    if (found != Arrival::incomplete) break;
    if (asleep && !wrote) answer.blocked_time += glance;

    answer.cpu_time = meter_->cpu_time() - charged_;
    if (answer.cpu_time > allowance.left) {
      return {.fault = runs_out_of_memory().value_or(overran(allowance))};
    }
    if (answer.blocked_time > allowance.blocked_left) {
      return {.fault =
                  timeout("slept or waited for too long", "Take out any sleep, lock or read.")};
    }
  }
  if (found != Arrival::complete) answer.fault = fault_of(found);
  return answer;
}

WorkerProcess::Answer WorkerProcess::await(Frame expected, const Allowance& allowance) {
  if (!jailed_) await_jail();
  incoming_.erase(0, std::exchange(taken_, 0));
  Answer answer = await_any(allowance);
  if (answer.fault) return answer;
  // An answer to a message that has not all been sent is a forgery too.
  if (header().frame != expected || !outgoing_.empty())
    return {.fault = fault_of(Arrival::complete)};
  answer.cpu_time = meter_->cpu_time() - charged_;
  if (answer.cpu_time > allowance.left) return {.fault = overran(allowance)};
  charged_ += answer.cpu_time;
  answer.payload = take_payload();
  return answer;
}

}  // namespace arena::sandbox
