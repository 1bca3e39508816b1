#include "sandbox/worker/last_words.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <exception>

#include "base/descriptor.hpp"
#include "base/signal_stack.hpp"
#include "sandbox/worker/allocation.hpp"
#include "sandbox/worker/descriptors.hpp"

namespace arena::sandbox {
namespace {

[[noreturn]] void on_uncaught_exception() {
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

}  // namespace

void die(Cause cause, int code, std::string_view text) {
  struct {
    FrameHeader header;
    LastWords words;
    std::array<char, 1000> text;
  } frame{};
  const auto size = sizeof frame.words + text.copy(frame.text.data(), frame.text.size());
  frame.header = {Frame::dying, static_cast<std::uint32_t>(size)};
  frame.words = {cause, code, allocation_was_refused() ? 1U : 0U};
  write_all(to_host, {reinterpret_cast<const char*>(&frame), sizeof frame.header + size});
  _exit(1);
}

void report_deaths() {
  static const SignalStack stack;
  struct sigaction action {};
  action.sa_handler = [](int signal) { die(Cause::signal, signal); };
  action.sa_flags = SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP}) {
    sigaction(signal, &action, nullptr);
  }
  on_exit([](int status, void* /*unused*/) { die(Cause::exited, status); }, nullptr);
  std::set_terminate(on_uncaught_exception);
}

}  // namespace arena::sandbox
