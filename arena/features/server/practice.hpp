// Plays the teams' practice games. They take turns game by game, on at most half as many threads as
// the ladder has, and at its priority. So checks go first, and the ladder keeps most of the rest.
// Thread-safe.
#pragma once

#include <list>

#include "features/server/log.hpp"
#include "features/server/practice_job.hpp"
#include "features/server/rate_limiter.hpp"

namespace arena::server {

class Practice {
 public:
  Practice(const ServerContext& context, ServerDatabase& database, Log& log);

  // Throws HttpError if the team has such a request under way, or has used up its time.
  void add(TeamId team, PracticeOrder order);
  void cancel_comparison(TeamId team);
  // Returns the PracticeState of web/site_types.js.
  Json state(const Team& team);

 private:
  struct Request {
    TeamId team = 0;
    bool is_comparison = false;
    PracticeJob job;  // only the thread that has set `is_playing` may use it
    Json summary{};
    bool is_playing = false;
    bool is_cancelled = false;
    bool has_result = false;
  };
  using Requests = std::list<Request>;

  void run_step(const std::stop_token& stop);
  // Single games go before comparisons. The caller must hold the lock.
  Requests::iterator next_request();
  // Returns true if the request has ended.
  bool play_game_of(Request& request, const std::stop_token& stop);
  void store(Request& request, const PracticeGame& game);

  const ServerContext& context_;
  ServerDatabase& database_;
  Log& log_;
  std::mutex mutex_;
  std::condition_variable_any added_;
  Requests requests_;  // those that have waited longest come first
  RateLimiter quota_;  // counts milliseconds
  std::vector<std::jthread> threads_;
};

}  // namespace arena::server
