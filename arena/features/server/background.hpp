// What the server's threads have in common.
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

// As `nice` counts. Pages come first, then verdicts, and games take what is left.
enum class Urgency { pages = 0, checks = 3, finals = 6, ladder = 10 };

// The processes that it starts have that urgency too.
std::jthread start_thread(Urgency urgency, std::function<void(const std::stop_token&)> work);

// Returns early if it is asked to stop.
void rest(const std::stop_token& stop, std::chrono::milliseconds time);

// Unwinds a thread whose work is no longer wanted.
struct Interrupted {};

// The latest of a value that is replaced as a whole, so that no reader waits for its making.
template <class Value>
class Latest {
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

  // Until it is no longer `known`, or for a second, after which a deadline may have come.
  void await_other(const std::shared_ptr<const Value>& known, const std::stop_token& stop) const {
    std::unique_lock lock(mutex_);
    replaced_.wait_for(lock, stop, std::chrono::seconds(1), [&] { return value_ != known; });
  }

 private:
  mutable std::mutex mutex_;
  mutable std::condition_variable_any replaced_;
  std::shared_ptr<const Value> value_ = std::make_shared<const Value>();
};

// Threads that do one piece of each client's work in turn, and never two of one client's at once.
class ThreadPool {
 public:
  ThreadPool(int threads, Urgency urgency);

  // False if too much of that client's is waiting.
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

// The server's log, for any thread. No token or address of a page may go into it.
class Log {
 public:
  using Writer = std::function<void(const std::string& line)>;

  explicit Log(Writer writer) : writer_(std::move(writer)) {}

  void note(const std::string& line);
  // For other output, which no note should cut into.
  void without_notes(const std::function<void()>& write);
  // What keeps a part from working is noted once, and shown to the organiser while it lasts.
  void note_trouble(const std::string& part, const std::string& cause);
  void end_trouble(const std::string& part);
  std::vector<std::string> troubles() const;

  // Calls `step` until asked to stop. After a failure it waits, and tries again.
  void keep_doing(const std::string& part, const std::stop_token& stop,
                  const std::function<void()>& step);

 private:
  std::mutex writing_;
  Writer writer_;
  mutable std::mutex mutex_;
  std::map<std::string, std::string> troubles_;
};

}  // namespace arena::server
