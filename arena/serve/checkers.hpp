// Gives each waiting upload its verdict. A team has one checked at a time, and the team whose
// checks have lately taken the least time goes next.
#pragma once

#include "serve/examination.hpp"

namespace arena::serve {

class Checkers {
 public:
  Checkers(const Grounds& grounds, Ledger& ledger, Log& log);

 private:
  using Clock = std::chrono::steady_clock;

  void check_next(const std::stop_token& stop);
  // Null if none has an upload to check. Otherwise it must be given back.
  std::shared_ptr<const Team> take_team();
  void give_back(TeamId team, Clock::duration taken);
  Judgement judgement_of(UploadId upload, const std::stop_token& stop);

  const Grounds& grounds_;
  Ledger& ledger_;
  Log& log_;
  std::filesystem::path benches_;
  std::mutex mutex_;
  std::map<TeamId, Clock::time_point> busy_since_;
  // Each check adds its time, and the clock works that off.
  std::map<TeamId, Clock::time_point> owes_until_;
  std::vector<std::jthread> threads_;
};

}  // namespace arena::serve
