#include "features/server/threads.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "base/signal_stack.hpp"
#include "features/server/limits.hpp"

namespace arena::server {

std::jthread start_thread(Niceness niceness, std::function<void(const std::stop_token&)> work) {
  return std::jthread([niceness, task = std::move(work)](const std::stop_token& stop) {
    // The listener's thread handles these signals. Here they would only interrupt system calls.
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals, signal);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    // On Linux, each thread has a priority of its own.
    const auto thread = static_cast<id_t>(gettid());
    setpriority(PRIO_PROCESS, thread,
                getpriority(PRIO_PROCESS, thread) + static_cast<int>(niceness));
    const SignalStack stack;
    task(stop);
  });
}

void sleep_unless_stopped(const std::stop_token& stop, std::chrono::milliseconds time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
}

ThreadPool::ThreadPool(int threads, Niceness niceness) {
  threads_.reserve(threads);
  for (int index = 0; index < threads; ++index) {
    threads_.push_back(
        start_thread(niceness, [this](const std::stop_token& stop) { work_on(stop); }));
  }
}

bool ThreadPool::add(const std::string& client, std::function<void()> work) {
  const std::scoped_lock lock(mutex_);
  auto& queue = waiting_[client];
  if (queue.size() == max_waiting_requests) return false;
  queue.push_back(std::move(work));
  added_.notify_one();
  return true;
}

void ThreadPool::work_on(const std::stop_token& stop) {
  const auto next_turn = [&] {
    const auto is_free = [&](const auto& item) { return !being_served_.contains(item.first); };
    const auto later = std::find_if(waiting_.upper_bound(last_client_), waiting_.end(), is_free);
    return later != waiting_.end() ? later : std::ranges::find_if(waiting_, is_free);
  };
  std::unique_lock lock(mutex_);
  while (added_.wait(lock, stop, [&] { return next_turn() != waiting_.end(); }) &&
         !stop.stop_requested()) {
    const auto turn = next_turn();
    const auto client = last_client_ = turn->first;
    const auto work = std::move(turn->second.front());
    turn->second.pop_front();
    if (turn->second.empty()) waiting_.erase(turn);
    being_served_.insert(client);
    lock.unlock();
    work();
    lock.lock();
    being_served_.erase(client);
    added_.notify_one();
  }
}

}  // namespace arena::server
