#include "engine/jail/worker/system_info.hpp"

#include <sys/random.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

#include <cerrno>

#include "base/quantity.hpp"
#include "engine/plugin/runtime_state.hpp"

namespace arena::jail {
namespace {

constexpr long nobody = 65534;

pid_t real_process = 0;

// A negative clock id is the CPU clock of one process or thread, and contains that process's id.
bool is_foreign(clockid_t clock) {
  const pid_t owner = ~(clock >> 3);
  return clock < 0 && owner != 0 && !is_own_process(owner);
}

// The bot's clock stands still while it sleeps, so this sleeps for the difference.
long sleep_until(clockid_t clock, const timespec& end) {
  timespec now{};
  if (clock_gettime(clock, &now) != 0) return -EINVAL;
  const bool borrows = end.tv_nsec < now.tv_nsec;
  const timespec length{end.tv_sec - now.tv_sec - (borrows ? 1 : 0),
                        end.tv_nsec - now.tv_nsec + (borrows ? 1'000'000'000 : 0)};
  if (length.tv_sec >= 0) nanosleep(&length, nullptr);
  return 0;
}

// qsort chooses its algorithm by the size of the machine's memory, so that size is fixed.
long describe_machine(struct sysinfo& machine) {
  machine = {};
  machine.uptime = 1000;
  machine.totalram = machine.freeram = 8 * gibibyte;
  machine.mem_unit = 1;
  return 0;
}

long one_core(unsigned long& cores) {
  cores = 1;
  return sizeof cores;
}

// These functions are the arena's own: see plugin/system_functions.cpp.
std::optional<long> answer_from_surroundings(int call, const Registers& registers) {
  switch (call) {
    case SYS_getpid:
    case SYS_gettid:
      return getpid();
    case SYS_getppid:
      return getppid();
    case SYS_getrandom:
      return getrandom(registers.pointer<void>(0), registers.argument(1), 0);
    case SYS_clock_gettime:
      if (is_foreign(registers.integer(0))) return std::nullopt;
      return clock_gettime(registers.integer(0), registers.pointer<timespec>(1)) == 0 ? 0 : -EINVAL;
    case SYS_clock_nanosleep:
      if (registers.integer(0) < 0) return std::nullopt;
      return sleep_until(registers.integer(0), *registers.pointer<const timespec>(2));
    case SYS_gettimeofday:
      return gettimeofday(registers.pointer<timeval>(0), nullptr);
#if defined(SYS_time)
    case SYS_time:
      return time(registers.pointer<time_t>(0));
#endif
    case SYS_times:
      return times(registers.pointer<tms>(0));
    case SYS_getrusage:
      return getrusage(RUSAGE_SELF, registers.pointer<rusage>(1));
    default:
      return std::nullopt;
  }
}

}  // namespace

void remember_own_process() { real_process = getpid(); }

bool is_own_process(pid_t process) {
  return process == real_process ||
         process == plugin::RuntimeState::current().surroundings().process_id();
}

std::optional<long> answer_system_info(int call, const Registers& registers) {
  switch (call) {
    case SYS_getuid:
    case SYS_geteuid:
    case SYS_getgid:
    case SYS_getegid:
      return nobody;
    case SYS_sysinfo:
      return describe_machine(*registers.pointer<struct sysinfo>(0));
    case SYS_sched_getaffinity:
      return one_core(*registers.pointer<unsigned long>(2));
    default: {
      // Outside of a bot, those functions would make the system call again.
      const plugin::RuntimeState::Use use(plugin::RuntimeState::current());
      return answer_from_surroundings(call, registers);
    }
  }
}

}  // namespace arena::jail
