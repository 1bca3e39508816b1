#include "engine/jail/undecided.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <numeric>

#include "base/jobs.hpp"
#include "base/words.hpp"
#include "engine/jail/machine_load.hpp"

namespace arena::jail {
namespace {

// A try on a busy machine cannot prove a timeout. It is still useful, because the bot may stay
// within its limits.
constexpr auto time_between_busy_tries = std::chrono::seconds(2);

thread_local bool retrying_undecided = false;

std::string undecided_text(const std::vector<std::string>& waiting) {
  return fmt::format(
      "the machine is too busy to judge a timeout.{}\nA time limit was passed, but other programs "
      "may have caused that. So it is not counted as a fault yet.",
      waiting.empty() ? "" : fmt::format("\nStill waiting: {}.", listed(waiting)));
}

bool is_decided(const std::function<void()>& attempt) try {
  attempt();
  return true;
} catch (const Undecided&) {
  return false;
}

}  // namespace

Undecided::Undecided(const std::vector<std::string>& waiting)
    : MachineError(undecided_text(waiting)) {}

bool is_retrying_undecided() { return retrying_undecided; }

std::vector<std::size_t> retry_undecided(std::size_t count, const RetryPolicy& policy,
                                         const std::function<void(std::size_t)>& attempt) {
  using Steady = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  std::deque<std::size_t> left(count);
  std::iota(left.begin(), left.end(), 0);
  // Each try is a new job, so that it runs on the core that is idle now.
  const auto try_first = [&] {
    run_jobs(1, [&](const std::stop_token& /*stop*/) {
      const auto reset = [](bool* flag) { *flag = false; };
      const std::unique_ptr<bool, decltype(reset)> retrying(&retrying_undecided, reset);
      *retrying = true;
      attempt(left.front());
    });
  };
  for (auto since = Steady::now(); !left.empty(); left.pop_front()) {
    if (is_decided(try_first)) {
      since = Steady::now();
      continue;
    }
    if (Steady::now() - since >= policy.time) break;
    left.push_back(left.front());
    const auto next_try = Steady::now() + time_between_busy_tries;
    do {
      const Seconds waited = std::min<Duration>(Steady::now() - since, policy.time);
      if (policy.progress) policy.progress(waited.count(), Seconds(policy.time).count());
    } while (!is_quiet_now() && Steady::now() < next_try);
  }
  std::ranges::sort(left);
  return {left.begin(), left.end()};
}

void run_until_decided(const std::string& name, const RetryPolicy& policy,
                       const std::function<void()>& work) {
  if (is_decided(work)) return;
  if (!retry_undecided(1, policy, [&](std::size_t /*index*/) { work(); }).empty()) {
    throw Undecided({name});
  }
}

}  // namespace arena::jail
