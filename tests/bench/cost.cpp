#include <chrono>
#include <fstream>
#include <future>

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

Cost cost_of(const std::vector<std::string>& arguments, const std::string& expected) {
  using Clock = std::chrono::steady_clock;
  test::Command command{arguments, scratch};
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
  while (end.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) {
    cost.all_mebibytes = std::max(cost.all_mebibytes, mebibytes_of_family(host));
  }
  const auto finished = end.get();
  if (finished.out.find(expected) == std::string::npos) {
    throw std::runtime_error("no " + expected + " in:\n" + finished.out + finished.err);
  }
  cost.host_mebibytes = static_cast<double>(finished.peak_kibibytes) / 1024;
  return cost;
}

}  // namespace arena::bench
