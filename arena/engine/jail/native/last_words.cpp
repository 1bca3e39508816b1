#include "engine/jail/native/last_words.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <cassert>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <optional>

#include "base/descriptor.hpp"
#include "base/signal_stack.hpp"
#include "engine/jail/native/address_space.hpp"
#include "engine/jail/native/allocation.hpp"
#include "engine/jail/native/descriptors.hpp"
#include "engine/jail/native/lane_variables.hpp"
#include "engine/jail/native/output.hpp"
#include "engine/jail/native/registers.hpp"
#include "engine/plugin/loaded_object.hpp"

namespace arena::jail {
namespace {

// No allocation: the heap may be what broke.
struct {
  FrameHeader header;
  LastWords words;
  std::array<char, 2000> texts;
} report;

Trace last_throw{};
bool dies_of_exception = false;

// Fills it as it goes, because a damaged stack can crash the unwinder.
void take_trace(Trace& trace) {
  struct Walk {
    plugin::LoadedObject bot;
    std::span<std::uint64_t> room;
    int frames_left = 100;
  } state{plugin::object_loaded_from(bot_path), trace};
  trace = {};
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* data) {
        auto& walk = *static_cast<Walk*>(data);
        int exact = 0;
        const auto next = _Unwind_GetIPInfo(frame, &exact);
        if (walk.bot.holds(next)) {
          walk.room.front() = next - walk.bot.base - (exact != 0 ? 0 : 1);
          walk.room = walk.room.subspan(1);
        }
        return walk.room.empty() || --walk.frames_left == 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      &state);
}

void note_trace() {
  if (dies_of_exception && last_throw[0] != 0) {
    report.words.trace = last_throw;
  } else {
    take_trace(report.words.trace);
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
  if (info->si_code <= 0) return;  // another process sent it, which is no fault of the bot
  Registers registers(context);
  const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
  // With SI_KERNEL the address is unknown, and reads 0.
  if (signal != SIGSEGV || info->si_code == SI_KERNEL) die(Cause::signal, signal);
  if (LaneVariables::allow_write(address)) return;
  if (overflows_bot_stack(address, registers.stack())) die(Cause::stack_overflow);
  // A call through a bad pointer, from where the unwinder could not start.
  if (address == registers.instruction()) registers.undo_call();
  die(address < 64 * kibibyte ? Cause::null_pointer : Cause::signal, signal);
}

}  // namespace

void die(Cause cause, int code, std::string_view text) {
  // A crash in one of these steps comes back here, and goes on with the next.
  static volatile int step = 0;
  auto& [header, words, texts] = report;
  const auto comes_to = [](int number) { return step < number && (step = number, true); };
  if (comes_to(1)) {
    words = {cause, code, refused_allocation(), 0, lane_in_play, {}};
    words.text_size = static_cast<std::uint32_t>(text.copy(texts.data(), texts.size() / 2));
  }
  if (comes_to(2)) note_trace();
  if (comes_to(3)) flush_output();
  std::size_t size = words.text_size;
  for (const auto piece : last_printed(texts.size() / 2))
    size += piece.copy(&texts[size], piece.size());
  header = {Frame::dying, static_cast<std::uint32_t>(sizeof words + size)};
  write_all(to_host, {reinterpret_cast<const char*>(&report), sizeof header + header.size});
  _exit(1);
}

void give_up(std::uint32_t why, std::string_view detail) {
  dies_of_exception = std::current_exception() != nullptr;
  die(Cause::gave_up, static_cast<int>(why), detail);
}

void refuse_to_share() { die(Cause::gave_up, ARENA_FAILED, "it cannot share a worker"); }

void report_deaths() {
  static const SignalStack stack;
  struct sigaction action {};
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP}) {
    sigaction(signal, &action, nullptr);
  }
  on_exit([](int status, void* /*unused*/) { die(Cause::exited, status); }, nullptr);
  std::set_terminate(on_uncaught_exception);
}

}  // namespace arena::jail

// These take the place of the runtimes' own, for bots too.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void __assert_fail(const char* condition, const char* file, unsigned line,
                              const char* /*function*/) noexcept {
  using namespace arena::jail;
  std::array<char, 1000> text{};
  std::snprintf(text.data(), text.size(), "assert(%.600s) at %.200s:%u", condition, basename(file),
                line);
  die(Cause::assertion, 0, text.data());
}

// By the time that an exception is known to be fatal, the stack that threw it is gone.
extern "C" void __cxxabiv1::__cxa_throw(void* exception, std::type_info* type,
                                        void (*destroy)(void*)) {
  using namespace arena::jail;
  static const auto real =
      reinterpret_cast<decltype(&__cxa_throw)>(dlsym(RTLD_NEXT, "__cxa_throw"));
  // Tracing doubles the cost of a throw, which a bot that throws all the time should not pay.
  static std::int64_t traces_left = 1000;
  last_throw = {};
  if (traces_left-- > 0) take_trace(last_throw);
  real(exception, type, destroy);
  __builtin_unreachable();
}
// NOLINTEND(bugprone-reserved-identifier)
