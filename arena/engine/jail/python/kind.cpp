// The worker for a bot in Python.
#include "engine/jail/worker/kind.hpp"

#include <dlfcn.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

#include <random>

#include "engine/jail/python/bot.hpp"
#include "engine/jail/python/broker.hpp"
#include "engine/jail/python/interpreter_files.hpp"
#include "engine/jail/python/trace.hpp"
#include "engine/jail/worker/address_space.hpp"
#include "engine/jail/worker/descriptors.hpp"

namespace arena::jail::kind {
namespace {

// Python has a heap of its own for small objects, and the order of a set depends on the low bits of
// their addresses. This leaves free blocks of each size there, in an order that depends on `seed`.
void shuffle_small_blocks(std::uint32_t seed) {
  std::minstd_rand random(seed);
  for (std::size_t size = 16; size <= 256; size += 16) {
    std::array<void*, 200> blocks{};
    for (auto& block : blocks) block = PyObject_Malloc(size);
    std::shuffle(blocks.begin(), blocks.end(), random);
    for (auto* block : std::span(blocks).first(blocks.size() / 2)) PyObject_Free(block);
  }
}

// From 3.14 on, Python finds a recursion that is too deep by the address of the stack.
void tell_python_its_stack() {
  using Tell = int(PyThreadState*, void*, std::size_t);
  if (void* tell = dlsym(RTLD_DEFAULT, "PyUnstable_ThreadState_SetStackProtection"))
    reinterpret_cast<Tell*>(tell)(PyThreadState_Get(), bot_stack().data(), bot_stack().size());
}

// Modules such as uuid cannot be imported without an answer.
long describe_system(utsname& system) {
#if defined(__x86_64__)
  system = {"Linux", "arena", "6.1.0", "arena", "x86_64", ""};
#else
  system = {"Linux", "arena", "6.1.0", "arena", "aarch64", ""};
#endif
  return 0;
}

}  // namespace

Work prepare_task(const LaunchRequest& request, const std::string& trusted_file) {
  const auto shift = request.fake_environment.variant_of(HiddenInput::addresses);
  if (shift != 0) shuffle_small_blocks(shift);
  return [play = prepare_to_play(trusted_file, request, python::load_bot)](HostConnection& host) {
    tell_python_its_stack();
    play(host);
  };
}

void take_trace(Trace& trace) { python::take_python_trace(trace); }

std::optional<long> answer_call(int call, const Registers& registers, std::string_view path) {
  if (call == SYS_uname) return describe_system(*registers.pointer<utsname>(0));
  if (const auto result = python::answer_stack_dump(call, registers)) return result;
  return python::answer_for_interpreter(call, registers, path);
}

// An import looks for many files that are not there.
bool is_worth_reporting(std::string_view missing_file) {
  return !missing_file.ends_with(".py") && !missing_file.ends_with(".pyc") &&
         !missing_file.ends_with(".so") && !missing_file.starts_with('<');
}

int first_bot_descriptor() { return brokered_files_end; }

}  // namespace arena::jail::kind
