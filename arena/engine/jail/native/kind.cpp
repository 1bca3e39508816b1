// The worker for a bot that is a library.
#include "engine/jail/worker/kind.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unwind.h>

#include "engine/jail/native/library_copies.hpp"
#include "engine/jail/native/tasks.hpp"
#include "engine/jail/worker/descriptors.hpp"
#include "engine/jail/worker/failure_report.hpp"
#include "engine/jail/worker/load_heap.hpp"
#include "engine/jail/worker/trapped_calls.hpp"
#include "engine/plugin/loaded_object.hpp"
#include "engine/plugin/original_function.hpp"

namespace arena::jail::kind {
namespace {

// The bot is never destroyed, because its worker is killed.
LoadedBot load_library(const Setup& setup, const plugin::Surroundings& surroundings,
                       bool uses_streams) {
  // It must stay off the load heap, which is copied for each lane.
  alignas(plugin::Bot) static std::array<std::byte, sizeof(plugin::Bot)> room;
  if (is_shared_worker && !setup.loads_for_each_lane) open_load_heap();
  const auto& bot = *new (room.data()) plugin::Bot(bot_path, surroundings);
  const auto load_heap = close_load_heap();
  if (!is_shared_worker) return {bot};
  const auto swapped =
      setup.loads_for_each_lane ? plugin::LoadedObject() : plugin::object_loaded_from(bot_path);
  LoadedBot loaded{bot,
                   new LaneVariables(swapped, load_heap, uses_streams, setup.max_swapped_size)};
  if (setup.loads_for_each_lane) loaded.load_copy = load_copy;
  return loaded;
}

}  // namespace

Work prepare_task(const LaunchRequest& request, const std::string& trusted_file) {
  if (request.task == Task::find_lines) return prepare_to_find_lines(trusted_file);
  if (request.task == Task::find_fields) return prepare_to_find_fields(trusted_file);
  if (request.task == Task::check_game) return prepare_to_check_game(trusted_file, request);
  return prepare_to_play(trusted_file, request,
                         [=](auto& setup, auto& /*data*/, auto& surroundings) {
                           return load_library(setup, surroundings, request.uses_streams);
                         });
}

// Writes each frame to `trace` at once, because a damaged stack can crash the unwinder.
void take_trace(Trace& trace) {
  struct Walk {
    plugin::LoadedObject bot;
    std::span<std::uint64_t> free_slots;
    int frames_left = 100;
  } state{plugin::object_loaded_from(bot_path), trace};
  trace = {};
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* data) {
        auto& walk = *static_cast<Walk*>(data);
        int exact = 0;
        const auto next = _Unwind_GetIPInfo(frame, &exact);
        if (walk.bot.holds(next)) {
          walk.free_slots.front() = next - walk.bot.base - (exact != 0 ? 0 : 1);
          walk.free_slots = walk.free_slots.subspan(1);
        }
        return walk.free_slots.empty() || --walk.frames_left == 0 ? _URC_END_OF_STACK
                                                                  : _URC_NO_REASON;
      },
      &state);
}

// The dynamic loader must open the bot, and it runs the bot's constructors before it returns. So
// the filter never lets a path reach the kernel, and the loader gets a descriptor that is already
// open.
std::optional<long> answer_call(int call, const Registers& registers, std::string_view path) {
  if (!is_from_the_loader(registers)) return std::nullopt;
  if (const auto result = answer_for_copy(call, registers, path)) return result;
  if (path.empty()) return std::nullopt;
  if (phase != Phase::loading) die(Cause::library);
  return call == SYS_openat && path == bot_path ? bot_file : -ENOENT;
}

bool is_worth_reporting(std::string_view /*missing_file*/) { return true; }

int first_bot_descriptor() { return data_file + 1; }

}  // namespace arena::jail::kind

// These replace the functions of the C and C++ runtimes in the whole worker, including the bot.

// All lanes would share the key's value.
extern "C" void* pthread_getspecific(pthread_key_t key) noexcept {
  using namespace arena::jail;
  if (is_shared_worker) abandon_sharing();
  static auto* const get =
      arena::plugin::original_function<void*(pthread_key_t)>("pthread_getspecific");
  return get(key);
}

// Records a trace at each throw. When an exception turns out to be fatal, its stack is already
// gone.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void __cxxabiv1::__cxa_throw(void* exception, std::type_info* type,
                                        void (*destroy)(void*)) {
  using namespace arena::jail;
  static const auto real =
      reinterpret_cast<decltype(&__cxa_throw)>(dlsym(RTLD_NEXT, "__cxa_throw"));
  // Tracing doubles the cost of a throw, so it stops for a bot that throws very often.
  static std::int64_t traces_left = 1000;
  last_throw = {};
  if (traces_left-- > 0) kind::take_trace(last_throw);
  real(exception, type, destroy);
  __builtin_unreachable();
}
