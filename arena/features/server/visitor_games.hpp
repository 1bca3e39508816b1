// Keeps the games that visitors play, within their limits. Thread-safe.
#pragma once

#include "features/server/limits.hpp"
#include "features/server/rate_limiter.hpp"
#include "features/server/visitor_game.hpp"

namespace arena::server {

class VisitorGames {
 public:
  VisitorGames(const ServerContext& context, Log& log) : context_(context), log_(log) {}

  // Returns how many games can go on at once. It is 0 on a machine with very little room.
  int capacity() const;
  // Returns the secret that names the new game. Throws HttpError.
  std::string start(const std::string& address, const NamedBot& bot, int seat);
  // Throws HttpError.
  std::shared_ptr<VisitorGame> named(const std::string& id) const;
  void abandon(const std::string& id);
  void abandon_all();

 private:
  // The caller must hold the lock. Throws HttpError.
  void make_room();

  const ServerContext& context_;
  Log& log_;
  VisitorsLauncher launcher_;
  mutable std::mutex mutex_;
  RateLimiter starts_{max_visitor_games_per_minute, std::chrono::minutes(1)};
  std::map<std::string, std::shared_ptr<VisitorGame>> games_;
};

}  // namespace arena::server
