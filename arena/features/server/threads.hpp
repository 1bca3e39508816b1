// Starts the server's background threads, and passes work and values between them.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace arena::server {

// Is added to a thread's nice value. Pages come first, then checks, and games get the rest.
enum class Niceness { pages = 0, checks = 3, finals = 6, ladder = 10 };

// Processes that the thread starts inherit its niceness.
std::jthread start_thread(Niceness niceness, std::function<void(const std::stop_token&)> work);

// Sleeps for `time`, or until the thread is asked to stop.
void sleep_unless_stopped(const std::stop_token& stop, std::chrono::milliseconds time);

// Is thrown to abandon work that is no longer wanted.
struct Interrupted {};

// Holds a value that threads share. A writer replaces it as a whole, so readers never wait while
// the next value is being made.
template <class Value>
class SharedValue {
 public:
  std::shared_ptr<const Value> get() const {
    const std::scoped_lock lock(mutex_);
    return value_;
  }

  void set(Value value) {
    auto fresh = std::make_shared<const Value>(std::move(value));
    const std::scoped_lock lock(mutex_);
    value_.swap(fresh);
    replaced_.notify_all();
  }

  // Waits until the value is no longer `known`, but at most a second, so that the caller can notice
  // a deadline.
  void await_change(const std::shared_ptr<const Value>& known, const std::stop_token& stop) const {
    std::unique_lock lock(mutex_);
    replaced_.wait_for(lock, stop, std::chrono::seconds(1), [&] { return value_ != known; });
  }

 private:
  mutable std::mutex mutex_;
  mutable std::condition_variable_any replaced_;
  std::shared_ptr<const Value> value_ = std::make_shared<const Value>();
};

// A thread pool that serves its clients in turn, and never runs two tasks of one client at once.
class ThreadPool {
 public:
  ThreadPool(int threads, Niceness niceness);

  // Returns false if the client already has too many tasks waiting.
  bool add(const std::string& client, std::function<void()> work);

 private:
  void work_on(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any added_;
  std::map<std::string, std::deque<std::function<void()>>> waiting_;
  std::set<std::string> being_served_;
  std::string last_client_;
  std::vector<std::jthread> threads_;
};

}  // namespace arena::server
