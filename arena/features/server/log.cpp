#include "features/server/log.hpp"

#include <fmt/format.h>

#include <utility>

namespace arena::server {

void Log::note(const std::string& line) {
  const std::scoped_lock lock(writing_);
  writer_(line);
}

void Log::write_exclusively(const std::function<void()>& write) {
  const std::scoped_lock lock(writing_);
  write();
}

void Log::note_trouble(const std::string& part, const std::string& cause) {
  {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(troubles_[part], cause) == cause) return;
  }
  note(fmt::format("{} is held up: {}", part, cause));
}

void Log::end_trouble(const std::string& part) {
  const std::scoped_lock lock(mutex_);
  troubles_.erase(part);
}

std::vector<std::string> Log::troubles() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> lines;
  lines.reserve(troubles_.size());
  for (const auto& [part, cause] : troubles_)
    lines.push_back(fmt::format("{} is held up: {}", part, cause));
  return lines;
}

void Log::run_with_retries(const std::string& part, const std::stop_token& stop,
                           const std::function<void()>& step) {
  while (!stop.stop_requested()) {
    try {
      step();
      end_trouble(part);
    } catch (const Interrupted&) {
      continue;
    } catch (const std::exception& error) {
      note_trouble(part, error.what());
      sleep_unless_stopped(stop, std::chrono::seconds(3));
    }
  }
}

}  // namespace arena::server
