// Gives each waiting upload its verdict. A team has one checked at a time, and the team whose
// checks have lately taken the least time goes next. If the server fails at a check, the upload is
// delayed: it is tried again and again, and the team's other uploads go past it.
#pragma once

#include "features/server/examination.hpp"

namespace arena::server {

class Checkers {
 public:
  Checkers(const ServerContext& context, Ledger& ledger, Log& log);

  // How often the server has failed at an upload that still waits.
  int failed_checks(UploadId upload) const;
  std::vector<UploadId> delayed(const Team& team) const;
  // A line for each team that has a delayed upload.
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
  // None if no upload is due. Otherwise its team must be given back.
  std::optional<Task> take_task();
  // 0 if there is none. The caller holds the lock.
  UploadId due_upload(const Team& team, Clock::time_point time) const;
  void give_back(TeamId team, Clock::duration taken);
  void delay(const Task& task, const std::string& cause);

  const ServerContext& context_;
  Ledger& ledger_;
  Log& log_;
  std::filesystem::path benches_;
  mutable std::mutex mutex_;
  std::map<UploadId, Delay> delays_;
  std::map<TeamId, Clock::time_point> busy_since_;
  // Each check adds its time, and the clock works that off.
  std::map<TeamId, Clock::time_point> owes_until_;
  std::vector<std::jthread> threads_;
};

}  // namespace arena::server
