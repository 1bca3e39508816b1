#pragma once

#include "features/server/threads.hpp"

namespace arena::server {

// The server's log. Thread-safe. Never write a token or a request's URL into it.
class Log {
 public:
  using Writer = std::function<void(const std::string& line)>;

  explicit Log(Writer writer) : writer_(std::move(writer)) {}

  void note(const std::string& line);
  // Calls `write`, and keeps log lines from mixing with its output.
  void write_exclusively(const std::function<void()>& write);
  // Records why a part of the server cannot work. The cause is logged once, and the admin page
  // shows it until end_trouble is called.
  void note_trouble(const std::string& part, const std::string& cause);
  void end_trouble(const std::string& part);
  std::vector<std::string> troubles() const;

  // Calls `step` until the thread is asked to stop. If `step` throws, records the trouble, waits,
  // and tries again.
  void run_with_retries(const std::string& part, const std::stop_token& stop,
                        const std::function<void()>& step);

 private:
  std::mutex writing_;
  Writer writer_;
  mutable std::mutex mutex_;
  std::map<std::string, std::string> troubles_;
};

}  // namespace arena::server
