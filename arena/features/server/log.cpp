#include "features/server/log.hpp"

#include <fmt/format.h>

#include <utility>

namespace arena::server {

void Log::note(const std::string& line) {
  const std::scoped_lock lock(output_mutex_);
  writer_(line);
}

void Log::note_trouble(const std::string& job, const std::string& cause) {
  const auto line = fmt::format("{} is held up: {}", job, cause);
  {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(troubles_[job], line) == line) return;
  }
  note(line);
}

std::vector<std::string> Log::troubles() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> lines;
  lines.reserve(troubles_.size());
  for (const auto& [job, line] : troubles_) lines.push_back(line);
  return lines;
}

std::jthread Log::start_loop(const std::string& job, Niceness niceness,
                             std::function<void(const std::stop_token&)> step) {
  return start_thread(niceness, [this, job, run = std::move(step)](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      try {
        run(stop);
        const std::scoped_lock lock(mutex_);
        troubles_.erase(job);
      } catch (const Interrupted&) {
        continue;
      } catch (const std::exception& error) {
        note_trouble(job, error.what());
        sleep_unless_stopped(stop, std::chrono::seconds(3));
      }
    }
  });
}

}  // namespace arena::server
