#include <chrono>
#include <fstream>
#include <future>

#include "bench/bench.hpp"
#include "support/process.hpp"

namespace arena::bench {
namespace {

// A page that several processes share is split between them.
double mebibytes_of_family(pid_t process) {
  std::ifstream memory("/proc/" + std::to_string(process) + "/smaps_rollup");
  double kibibytes = 0;
  for (std::string word; memory >> word && word != "Pss:";) {
  }
  memory >> kibibytes;
  double mebibytes = kibibytes / 1024;
  for (const auto child : test::children_of(process)) mebibytes += mebibytes_of_family(child);
  return mebibytes;
}

}  // namespace

Cost cost_of(const std::vector<std::string>& arguments, const std::string& expected) {
  using Clock = std::chrono::steady_clock;
  test::Command command{arguments};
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
  while (end.wait_for(std::chrono::milliseconds(200)) == std::future_status::timeout) {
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
