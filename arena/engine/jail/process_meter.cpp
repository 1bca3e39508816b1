#include "engine/jail/process_meter.hpp"

#include <ctime>

#include "base/error.hpp"
#include "engine/jail/launch_request.hpp"
#include "engine/jail/process_status.hpp"

namespace arena::jail {

ProcessMeter::ProcessMeter(pid_t worker, pid_t launcher) : worker_(worker), launcher_(launcher) {
  const int error = clock_getcpuclockid(worker, &clock_);
  if (error != 0) throw_system_error("find a worker's clock", error);
}

Duration ProcessMeter::cpu_time() const {
  timespec time{};
  if (clock_gettime(clock_, &time) != 0) throw_system_error("read a worker's clock");
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

bool ProcessMeter::is_blocked() const { return status_field(worker_, "State:").starts_with('S'); }

std::uint64_t ProcessMeter::peak_memory() const {
  const auto peak = status_bytes(worker_, "VmPeak:");
  return peak - std::min(peak, status_bytes(launcher_, "VmSize:") + bot_stack_mapping);
}

std::uint64_t ProcessMeter::resident_memory() const { return status_bytes(worker_, "VmRSS:"); }

}  // namespace arena::jail
