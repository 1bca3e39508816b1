// The threads that check the waiting uploads. Each team has one upload checked at a time, and the
// team whose recent checks took the least time goes next. But an upload that the finals wait for
// goes before all others, and beside its team's older ones. If a check fails through the server's
// fault, the upload is "delayed": it is retried until it works, and the team's other uploads may
// pass it.
#pragma once

#include "features/server/log.hpp"
#include "features/server/upload_check.hpp"

namespace arena::server {

class Checkers {
 public:
  Checkers(const ServerContext& context, ServerDatabase& database, Log& log);

  // Returns how often the server has failed to check an upload that is still waiting.
  int failed_checks(UploadId upload) const;
  std::vector<UploadId> delayed(const Team& team) const;
  // Returns a message for each team that has a delayed upload.
  std::vector<std::string> troubles() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Delay {
    int failures = 0;
    std::string cause;
    Clock::time_point until;
  };

  struct Task {
    std::shared_ptr<const Team> team;
    UploadId upload = 0;
  };

  void check_next(const std::stop_token& stop);
  // Returns nothing if no upload is due. Otherwise the caller must call `release` afterwards.
  std::optional<Task> take_task();
  // Returns the team's next upload to check, or 0. The caller must hold the lock.
  UploadId due_upload(const Team& team, Clock::time_point time) const;
  void release(const Task& task);
  void delay(const Task& task, const std::string& cause);

  const ServerContext& context_;
  ServerDatabase& database_;
  Log& log_;
  std::filesystem::path work_folders_;
  mutable std::mutex mutex_;
  std::map<UploadId, Delay> delays_;
  std::map<UploadId, Clock::time_point> busy_since_;
  // Until this time, a team goes after the others. Each of its checks makes the time later.
  std::map<TeamId, Clock::time_point> penalty_until_;
  std::vector<std::jthread> threads_;
};

}  // namespace arena::server
