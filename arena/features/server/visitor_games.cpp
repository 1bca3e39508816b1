#include "features/server/visitor_games.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/room_shares.hpp"
#include "base/words.hpp"
#include "features/server/tokens.hpp"

namespace arena::server {

// The games hold one share of the machine for as long as people think, so there must be one to
// spare. A visitor's seat has a thread in place of a worker.
int VisitorGames::capacity() const {
  if (share_count() < context_.machine.parallelism.jobs + 2) return 0;
  return std::min(max_visitor_seats, workers_per_share()) / context_.rules->seats();
}

void VisitorGames::make_room() {
  std::multimap<VisitorGame::Clock::time_point, std::string> running;
  std::multimap<VisitorGame::Clock::time_point, std::string> over;
  for (const auto& [id, game] : games_) {
    if (game->is_over()) over.emplace(game->last_move_at(), id);
    if (!game->is_over() && !game->is_abandoned()) running.emplace(game->last_move_at(), id);
  }
  // A game that is over is kept for a while, so that its page can still fetch the end.
  for (; std::ssize(over) > max_visitor_seats; over.erase(over.begin()))
    games_.erase(over.begin()->second);
  if (std::ssize(running) < capacity()) return;
  if (running.empty() ||
      VisitorGame::Clock::now() < running.begin()->first + max_visitor_pause_if_full) {
    throw HttpError(429,
                    fmt::format("The server is at its limit of {} at once. Try again in a minute.",
                                counted(capacity(), "game")));
  }
  games_.at(running.begin()->second)->abandon();
}

std::string VisitorGames::start(const std::string& address, const NamedBot& bot, int seat) {
  const std::scoped_lock lock(mutex_);
  if (!starts_.try_acquire(address)) {
    throw HttpError(429,
                    fmt::format("Your address is past its limit of {} a minute. Wait a little.",
                                counted(max_visitor_games_per_minute, "new game")));
  }
  make_room();
  auto id = random_token();
  games_.emplace(id, std::make_shared<VisitorGame>(context_, launcher_, log_, bot, seat));
  return id;
}

std::shared_ptr<VisitorGame> VisitorGames::named(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  if (const auto found = games_.find(id); found != games_.end()) return found->second;
  throw HttpError(404, "That game is over, or the server was started again. Start another.");
}

void VisitorGames::abandon(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = games_.find(id); found != games_.end()) found->second->abandon();
}

void VisitorGames::abandon_all() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, game] : games_) game->abandon();
}

}  // namespace arena::server
