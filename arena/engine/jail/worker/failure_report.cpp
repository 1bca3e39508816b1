#include "engine/jail/worker/failure_report.hpp"

#include <unistd.h>

#include <array>
#include <cassert>
#include <csignal>
#include <cstdlib>
#include <exception>

#include "base/signal_stack.hpp"
#include "engine/jail/worker/address_space.hpp"
#include "engine/jail/worker/allocation.hpp"
#include "engine/jail/worker/descriptors.hpp"
#include "engine/jail/worker/host_connection.hpp"
#include "engine/jail/worker/kind.hpp"
#include "engine/jail/worker/lane_variables.hpp"
#include "engine/jail/worker/output.hpp"
#include "engine/jail/worker/registers.hpp"
#include "engine/jail/worker/stream_watch.hpp"

namespace arena::jail {
namespace {

// The report is static, because the heap may be damaged.
struct {
  FrameHeader header;
  FailureReport fields;
  std::array<char, 2000> texts;
} report;

bool dies_of_exception = false;

void record_trace() {
  if (dies_of_exception && last_throw[0] != 0) {
    report.fields.trace = last_throw;
  } else {
    kind::take_trace(report.fields.trace);
  }
}

[[noreturn]] void on_uncaught_exception() {
  dies_of_exception = std::current_exception() != nullptr;
  try {
    if (const auto exception = std::current_exception()) std::rethrow_exception(exception);
  } catch (const std::bad_alloc&) {
    die(Cause::gave_up, ARENA_OUT_OF_MEMORY);
  } catch (const std::exception& error) {
    die(Cause::exception, 0, error.what());
  } catch (...) {
    die(Cause::exception, 0, "not a std::exception");
  }
  die(Cause::signal, SIGABRT);
}

void on_crash(int signal, siginfo_t* info, void* context) {
  // Another process sent the signal, which is not the bot's fault.
  if (info->si_code <= 0) return;
  Registers registers(context);
  const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
  if (stream_watch::handle(signal, address, registers)) return;
  // With SI_KERNEL the address is unknown, and reads 0.
  if (signal != SIGSEGV || info->si_code == SI_KERNEL) die(Cause::signal, signal);
  if (LaneVariables::allow_write(address)) return;
  if (overflows_bot_stack(address, registers.stack())) die(Cause::stack_overflow);
  // The bot called through a bad pointer. The unwinder cannot start there, so go back to the
  // caller.
  if (address == registers.instruction()) registers.undo_call();
  die(address < 64 * kibibyte ? Cause::null_pointer : Cause::signal, signal);
}

void on_request_for_location(int /*signal*/) {
  if (plugin::RuntimeState::surroundings_of_bot() == nullptr) return;
  const int saved_errno = errno;
  Trace trace{};
  kind::take_trace(trace);
  send_remark(Frame::location, {reinterpret_cast<const char*>(&trace), sizeof trace});
  errno = saved_errno;
}

}  // namespace

void send_readings() {
  if (clock_source == nullptr || clock_source->recorded().empty()) return;
  send_remark(Frame::readings, clock_source->recorded());
  clock_source->recorded().clear();
}

void die(Cause cause, int code, std::string_view text) {
  // If one of these steps crashes, the signal handler calls `die` again, which goes on with the
  // next step.
  static volatile int step = 0;
  auto& [header, fields, texts] = report;
  const auto begin_step = [](int number) { return step < number && (step = number, true); };
  if (begin_step(1)) {
    fields = {cause, code, refused_allocation(), 0, current_lane, {}};
    fields.text_size = static_cast<std::uint32_t>(text.copy(texts.data(), texts.size() / 2));
  }
  if (begin_step(2)) record_trace();
  if (begin_step(3)) flush_output();
  if (begin_step(4)) send_readings();
  std::size_t size = fields.text_size;
  for (const auto piece : last_printed(texts.size() / 2))
    size += piece.copy(&texts[size], piece.size());
  header = {Frame::failure_report, static_cast<std::uint32_t>(sizeof fields + size)};
  write_to_host({reinterpret_cast<const char*>(&report), sizeof header + header.size});
  // The host measures the memory, which it cannot do after an exit.
  while (read(from_host, texts.data(), texts.size()) > 0) continue;
  _exit(1);
}

void give_up(std::uint32_t why, std::string_view detail) {
  dies_of_exception = std::current_exception() != nullptr;
  die(Cause::gave_up, static_cast<int>(why), detail);
}

void abandon_sharing(std::string_view reason) { die(Cause::cannot_share, 0, reason); }

void install_failure_handlers() {
  static const SignalStack stack;
  struct sigaction action {};
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP}) {
    sigaction(signal, &action, nullptr);
  }
  action.sa_handler = on_request_for_location;
  action.sa_flags = SA_ONSTACK | SA_RESTART;
  sigaction(SIGRTMIN, &action, nullptr);
  on_exit([](int status, void* /*unused*/) { die(Cause::exited, status); }, nullptr);
  std::set_terminate(on_uncaught_exception);
}

}  // namespace arena::jail

// This replaces the function of the C library in the whole worker, including the bot.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void __assert_fail(const char* condition, const char* file, unsigned line,
                              const char* /*function*/) noexcept {
  using namespace arena::jail;
  std::array<char, 1000> text{};
  std::snprintf(text.data(), text.size(), "assert(%.600s) at %.200s:%u", condition, basename(file),
                line);
  die(Cause::assertion, 0, text.data());
}
