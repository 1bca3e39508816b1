#pragma once

#include "features/server/threads.hpp"

namespace arena::server {

// The server's log. Thread-safe. Never write a token or a request's URL into it.
class Log {
 public:
  using Writer = std::function<void(const std::string& line)>;

  explicit Log(Writer writer) : writer_(std::move(writer)) {}

  void note(const std::string& line);
  // No line is written until the lock is released, so the caller can write something else.
  std::unique_lock<std::mutex> lock_output() { return std::unique_lock(output_mutex_); }

  // Starts a thread that calls `step` until it is asked to stop. If `step` throws, the cause is
  // logged once under the name `job`, and the thread tries again after a pause.
  std::jthread start_loop(const std::string& job, Niceness niceness,
                          std::function<void(const std::stop_token&)> step);
  // Returns a message for each job whose last step has failed.
  std::vector<std::string> troubles() const;

 private:
  void note_trouble(const std::string& job, const std::string& cause);

  std::mutex output_mutex_;
  Writer writer_;
  mutable std::mutex mutex_;
  std::map<std::string, std::string> troubles_;  // by job
};

}  // namespace arena::server
