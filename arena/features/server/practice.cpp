#include "features/server/practice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/words.hpp"
#include "features/server/limits.hpp"

namespace arena::server {
namespace {

constexpr std::chrono::milliseconds quota_unit(1);

}  // namespace

Practice::Practice(const ServerContext& context, ServerDatabase& database, Log& log)
    : context_(context),
      database_(database),
      log_(log),
      quota_(practice_time_per_hour / quota_unit, std::chrono::hours(1)) {
  threads_.resize(std::max(context.machine.parallelism.jobs / 2, 1));
  for (auto& thread : threads_)
    thread =
        log.start_loop("Practice", Niceness::ladder, std::bind_front(&Practice::run_step, this));
}

void Practice::add(TeamId team, PracticeOrder order) {
  const std::scoped_lock lock(mutex_);
  const bool is_comparison = order.is_comparison();
  if (std::ranges::any_of(requests_, [&](const Request& one) {
        return one.team == team && one.is_comparison == is_comparison && !one.is_cancelled &&
               !one.has_result;
      })) {
    throw HttpError(429, fmt::format("Your team already has a {} under way. Wait for it to end.",
                                     is_comparison ? "comparison" : "practice game"));
  }
  if (!quota_.try_acquire(std::to_string(team), RateLimiter::Clock::now(),
                          min_cost_of_practice / quota_unit)) {
    throw HttpError(429,
                    fmt::format("Your team has used up its practice time, which is {} an hour. "
                                "Wait a few minutes.",
                                counted(practice_time_per_hour.count(), "minute")));
  }
  auto& request = requests_.emplace_back(
      Request{team, is_comparison, PracticeJob(context_, database_, std::move(order))});
  request.summary = request.job.summary();
  added_.notify_one();
}

void Practice::cancel_comparison(TeamId team) {
  const std::scoped_lock lock(mutex_);
  for (auto& request : requests_)
    request.is_cancelled |= request.team == team && request.is_comparison;
  requests_.remove_if([](const Request& one) { return one.is_cancelled && !one.is_playing; });
}

Json Practice::state(const Team& team) {
  const std::scoped_lock lock(mutex_);
  auto running = Json::array();
  std::int64_t games_ahead = 0;
  for (const auto& request : requests_) {
    if (request.team == team.id && !request.is_cancelled) {
      running.push_back(request.summary);
      running.back()["ahead"] = request.is_playing ? 0 : games_ahead;
    }
    games_ahead += request.is_comparison ? 0 : 1;
  }
  const auto left = quota_.left(std::to_string(team.id)) * quota_unit;
  // The team is read under the lock, so that a game that has just ended is in one of the lists.
  const auto contest = database_.state();
  const auto& latest = contest->teams.at(team.id);
  auto rivals = Json::array();
  for (const auto& [id, rival] : contest->teams) {
    if (rival->in_play && !rival->removed && id != team.id) rivals.push_back(rival->name);
  }
  return {
      {"running", running},
      {"rivals", rivals},
      {"played", views::json_array(latest->practice, [](auto& text) { return Json::parse(text); })},
      {"seconds_left", left / std::chrono::seconds(1)},
      {"seconds_an_hour", practice_time_per_hour / std::chrono::seconds(1)}};
}

Practice::Requests::iterator Practice::next_request() {
  const auto next = std::ranges::min_element(requests_, {}, [](const Request& one) {
    return std::pair(one.is_playing, one.is_comparison);
  });
  return next != requests_.end() && next->is_playing ? requests_.end() : next;
}

void Practice::run_step(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!added_.wait(lock, stop, [&] { return next_request() != requests_.end(); })) return;
  const auto request = next_request();
  request->is_playing = true;
  lock.unlock();
  const auto began = RateLimiter::Clock::now();
  const bool has_ended = play_game_of(*request, stop);
  lock.lock();
  quota_.charge(std::to_string(request->team), (RateLimiter::Clock::now() - began) / quota_unit);
  if (has_ended || request->is_cancelled) {
    requests_.erase(request);
    return;
  }
  request->is_playing = false;
  request->summary = request->job.summary();
  requests_.splice(requests_.end(), requests_, request);
}

bool Practice::play_game_of(Request& request, const std::stop_token& stop) try {
  auto summary = request.job.summary();
  try {
    request.job.play_next_game(stop);
    if (!request.job.is_done()) return false;
    store(request, request.job.finish());
    return true;
  } catch (const InputError& error) {
    summary["error"] = error.what();
  } catch (const MachineError& error) {
    log_.note(fmt::format("A practice game failed: {}", error.what()));
    summary["error"] = "The server failed at this, and your bot is not to blame. Try again.";
  }
  store(request, {json_line(summary)});
  return true;
} catch (const Interrupted&) {
  return true;
} catch (const std::exception& error) {
  log_.note(fmt::format("A practice game could not be stored: {}", error.what()));
  return true;
}

// The request is marked first, because a team that sees its result may ask for more at once.
void Practice::store(Request& request, const PracticeGame& game) {
  {
    const std::scoped_lock lock(mutex_);
    request.has_result = true;
  }
  database_.add_practice_game(request.team, game);
}

}  // namespace arena::server
