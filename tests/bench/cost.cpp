#include <algorithm>
#include <fstream>
#include <future>

#include "base/error.hpp"
#include "bench/bench.hpp"
#include "support/process.hpp"

namespace arena::bench {
namespace {

// A page that several processes share is split between them.
double mebibytes_of(pid_t process) {
  std::ifstream memory("/proc/" + std::to_string(process) + "/smaps_rollup");
  double kibibytes = 0;
  for (std::string word; memory >> word && word != "Pss:";) {
  }
  memory >> kibibytes;
  return kibibytes / 1024;
}

double mebibytes_of_family(pid_t host) {
  double mebibytes = mebibytes_of(host);
  for (const auto launcher : test::children_of(host)) {
    mebibytes += mebibytes_of(launcher);
    for (const auto worker : test::children_of(launcher)) mebibytes += mebibytes_of(worker);
  }
  return mebibytes;
}

}  // namespace

Cost cost_of(const std::vector<std::string>& arguments, const std::string& expected, Watch watch) {
  using Clock = std::chrono::steady_clock;
  test::Command command{arguments, scratch, watch == Watch::terminal};
  command.words.insert(command.words.begin(), build_dir / "bin/arena");
  Cost cost;
  const auto start = Clock::now();
  test::Process process(command);
  const auto host = process.pid();
  auto end = std::async(std::launch::async, [&] {
    auto finished = process.wait();
    cost.seconds = std::chrono::duration<double>(Clock::now() - start).count();
    return finished;
  });
  while (watch == Watch::workers &&
         end.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) {
    cost.all_mebibytes = std::max(cost.all_mebibytes, mebibytes_of_family(host));
  }
  const auto finished = end.get();
  if (finished.out.find(expected) == std::string::npos) {
    throw std::runtime_error("no " + expected + " in:\n" + finished.out + finished.err);
  }
  cost.host_mebibytes = static_cast<double>(finished.peak_kibibytes) / 1024;
  cost.output = finished.out;
  return cost;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

CoreLimit::CoreLimit(int count) {
  if (sched_getaffinity(0, sizeof before_, &before_) != 0) throw_system_error("count the cores");
  cpu_set_t chosen{};
  for (int core = CPU_SETSIZE - 1; core >= 0 && count_ < count; --core) {
    if (!CPU_ISSET(core, &before_)) continue;
    CPU_SET(core, &chosen);
    ++count_;
  }
  if (sched_setaffinity(0, sizeof chosen, &chosen) != 0) throw_system_error("choose cores");
}

CoreLimit::~CoreLimit() { sched_setaffinity(0, sizeof before_, &before_); }

}  // namespace arena::bench
