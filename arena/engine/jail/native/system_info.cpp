#include "engine/jail/native/system_info.hpp"

#include <arena/random.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/times.h>
#include <unistd.h>

#include <random>
#include <span>

#include "base/error.hpp"
#include "base/quantity.hpp"
#include "engine/jail/native/clocks.hpp"

namespace arena::jail {
namespace {

constexpr long nobody = 65534;

pid_t real_process = 0;
pid_t shown_process = 0;
arena_random entropy{};

long fill_with_entropy(std::span<unsigned char> bytes) {
  for (auto& byte : bytes) byte = static_cast<unsigned char>(arena_random_next(&entropy));
  return std::ssize(bytes);
}

// A negative clock id is the CPU clock of one process or thread, and contains that process's id.
std::optional<long> read_clock(clockid_t clock, timespec* time) {
  if (clock < 0) {
    const pid_t owner = ~(clock >> 3);
    if (owner != 0 && !is_own_process(owner)) return std::nullopt;
    clock = CLOCK_PROCESS_CPUTIME_ID;
  }
  return clock <= CLOCK_TAI && clock_gettime(clock, time) == 0 ? 0 : -EINVAL;
}

long process_times(tms* used) {
  const long ticks = sysconf(_SC_CLK_TCK);
  if (used != nullptr) *used = {clock_ticks(CLOCK_PROCESS_CPUTIME_ID, ticks), 0, 0, 0};
  return clock_ticks(CLOCK_MONOTONIC, ticks);
}

long resource_usage(rusage& usage) {
  const auto microseconds = clock_ticks(CLOCK_PROCESS_CPUTIME_ID, 1'000'000);
  usage = {};
  usage.ru_utime = {microseconds / 1'000'000, microseconds % 1'000'000};
  return 0;
}

// qsort chooses its algorithm by the size of the machine's memory, so that size is fixed.
long describe_machine(struct sysinfo& machine) {
  machine = {};
  machine.uptime = clock_ticks(CLOCK_MONOTONIC, 1);
  machine.totalram = machine.freeram = 8 * gibibyte;
  machine.mem_unit = 1;
  return 0;
}

long one_core(unsigned long& cores) {
  cores = 1;
  return sizeof cores;
}

}  // namespace

void fake_system_info(const FakeEnvironment& fake_environment) {
  real_process = getpid();
  if (fake_environment.is_active()) {
    shown_process =
        static_cast<pid_t>(1000 + 4099 * fake_environment.variant_of(HiddenInput::process_id));
    std::mt19937_64 bits(fake_environment.variant_of(HiddenInput::entropy));
    for (auto& word : entropy.words) word = bits();
  } else {
    shown_process = real_process;
    if (getentropy(&entropy, sizeof entropy) != 0) throw_system_error("draw random bits");
  }
}

bool is_own_process(pid_t process) { return process == shown_process || process == real_process; }

std::optional<long> answer_system_info(int call, const Registers& registers) {
  switch (call) {
    case SYS_getpid:
    case SYS_gettid:
      return shown_process;
    case SYS_getppid:
      return shown_process + 1;
    case SYS_getuid:
    case SYS_geteuid:
    case SYS_getgid:
    case SYS_getegid:
      return nobody;
    case SYS_getrandom:
      return fill_with_entropy(
          {registers.pointer<unsigned char>(0), static_cast<std::size_t>(registers.argument(1))});
    case SYS_clock_gettime:
      return read_clock(registers.integer(0), registers.pointer<timespec>(1));
    case SYS_gettimeofday:
      return gettimeofday(registers.pointer<timeval>(0), nullptr);
#if defined(SYS_time)
    case SYS_time:
      return time(registers.pointer<time_t>(0));
#endif
    case SYS_times:
      return process_times(registers.pointer<tms>(0));
    case SYS_getrusage:
      return resource_usage(*registers.pointer<rusage>(1));
    case SYS_sysinfo:
      return describe_machine(*registers.pointer<struct sysinfo>(0));
    case SYS_sched_getaffinity:
      return one_core(*registers.pointer<unsigned long>(2));
    default:
      return std::nullopt;
  }
}

}  // namespace arena::jail

// Replaces libstdc++'s function, which gets its numbers from the processor without a system call.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
std::random_device::result_type std::random_device::_M_getval() {
  return static_cast<result_type>(arena_random_next(&arena::jail::entropy));
}
