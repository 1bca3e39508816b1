#include "features/server/show.hpp"

#include <algorithm>

namespace arena::server {
namespace {

using namespace std::chrono_literals;

constexpr Duration time_for_names = 4s;
constexpr Duration time_for_step = 800ms;
constexpr Duration min_time_for_game = 8s;
constexpr Duration max_time_for_game = 40s;
constexpr Duration time_for_result = 6s;
constexpr Duration time_for_page = 8s;  // of a summary

std::int64_t milliseconds_in(Duration time) { return time / 1ms; }

}  // namespace

Show::Show(Finals& finals, Log& log) : finals_(finals) {
  thread_ = log.start_loop("The show", Niceness::pages, std::bind_front(&Show::run_step, this));
}

void Show::run_step(const std::stop_token& stop) {
  sleep_unless_stopped(stop, 100ms);
  std::unique_lock lock(mutex_);
  catch_up();
  if (!is_over_) return;
  const auto [run, revealed, withdrawn] = known_;
  if (round_ < revealed) return begin(Scene::summary);
  // Pages keep getting the last scene while the standings are made.
  lock.unlock();
  finals_.reveal_next(run, revealed);
}

void Show::catch_up() {
  const auto time = Clock::now();
  const auto passed = time - std::exchange(caught_up_at_, time);
  const auto shown = finals_.revealed();
  if (std::tuple latest(shown->freeze, shown->rounds, shown->summary.setup.withdrawn());
      std::exchange(known_, latest) != latest) {
    matches_.clear();
    is_paused_ = false;
    return begin(Scene::summary);
  }
  if (is_paused_) return;
  position_ +=
      std::chrono::duration_cast<Duration>(passed * (scene_ == Scene::summary ? 1 : speed_));
  if (scene_ != Scene::summary && position_ >= length_of_scene()) is_over_ = !go_to_next_scene();
}

void Show::begin(Scene scene) {
  scene_ = scene;
  ++scene_number_;
  position_ = {};
  is_over_ = false;
}

Duration Show::length_of_scene() const {
  if (scene_ == Scene::game)
    return std::clamp(matches_[match_].steps * time_for_step, min_time_for_game, max_time_for_game);
  if (scene_ == Scene::summary) return time_for_page;
  return scene_ == Scene::names ? time_for_names : time_for_result;
}

bool Show::go_to_next_scene() {
  if (scene_ != Scene::result) {
    begin(scene_ == Scene::names && matches_[match_].replay ? Scene::game : Scene::result);
    return true;
  }
  if (match_ + 1 == matches_.size()) return false;
  ++match_;
  begin(Scene::names);
  return true;
}

Json Show::state() {
  constexpr std::array scene_names = {"names", "game", "result", "summary"};
  const std::scoped_lock lock(mutex_);
  catch_up();
  Json state = {{"scene", scene_names.at(static_cast<std::size_t>(scene_))},
                {"scene_id", std::to_string(scene_number_)},
                {"position", milliseconds_in(position_)},
                {"length", milliseconds_in(length_of_scene())},
                {"speed", speed_},
                {"paused", is_paused_},
                {"match", nullptr}};
  if (scene_ == Scene::summary) return state;
  const auto& match = matches_[match_];
  state["match"] = {{"round", round_},
                    {"index", match_},
                    {"count", matches_.size()},
                    {"names", match.names},
                    {"has_game", match.replay != nullptr},
                    {"result", scene_ == Scene::result ? match.result : Json()}};
  return state;
}

Bytes Show::replay(std::int64_t round, std::size_t match) {
  const std::scoped_lock lock(mutex_);
  if (round != round_ || match > match_ || match >= matches_.size() || !matches_[match].replay)
    throw HttpError(404, "The show is not at that match.");
  return matches_[match].replay;
}

void Show::play(std::int64_t round) {
  const auto progress = finals_.progress();
  const auto shown = finals_.revealed();
  if (progress->freeze != shown->freeze || round > shown->rounds || round >= progress->played)
    throw HttpError(409, "That round is still being played. Try again in a moment.");
  auto matches = matches_to_show(*progress, round);
  if (matches.empty()) return finals_.reveal_next(shown->freeze, round);
  const std::scoped_lock lock(mutex_);
  catch_up();
  round_ = round;
  matches_ = std::move(matches);
  match_ = 0;
  is_paused_ = false;
  begin(Scene::names);
}

void Show::stop() {
  const std::scoped_lock lock(mutex_);
  catch_up();
  matches_.clear();
  is_paused_ = false;
  begin(Scene::summary);
}

void Show::set_paused(bool is_paused) {
  const std::scoped_lock lock(mutex_);
  catch_up();
  is_paused_ = is_paused;
}

void Show::set_speed(double speed) {
  const std::scoped_lock lock(mutex_);
  catch_up();
  speed_ = speed;
}

void Show::skip(const std::string& scene_id) {
  const std::scoped_lock lock(mutex_);
  catch_up();
  if (scene_id != std::to_string(scene_number_)) return;
  if (scene_ == Scene::summary) {
    position_ = (position_ / time_for_page + 1) * time_for_page;
  } else if (scene_ == Scene::result) {
    is_over_ = !go_to_next_scene();
  } else {
    begin(Scene::result);
  }
}

void Show::rewind() {
  const std::scoped_lock lock(mutex_);
  catch_up();
  is_paused_ = false;
  if (scene_ == Scene::summary) return begin(Scene::summary);
  begin(matches_[match_].replay ? Scene::game : Scene::names);
}

}  // namespace arena::server
