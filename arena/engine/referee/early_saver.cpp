#include "engine/referee/early_saver.hpp"

#include <condition_variable>
#include <set>

#include "base/error.hpp"

namespace arena::referee {

EarlySaver::Heat::Heat(EarlySaver& saver) : saver_(saver) {
  const std::scoped_lock lock(saver_.mutex_);
  saver_.heats_.push_back(this);
}

void EarlySaver::Heat::leave() {
  const std::scoped_lock lock(saver_.mutex_);
  saver_.heats_.remove(this);
}

void EarlySaver::Heat::add(PlayedGame game) {
  const std::scoped_lock lock(saver_.mutex_);
  unsaved_.push_back(std::move(game));
}

void EarlySaver::Heat::end_with(std::span<const PlayedGame> valid) {
  leave();
  if (saved_.empty()) return;
  std::set<contest::Slot> invalid(saved_.begin(), saved_.end());
  for (const auto& game : valid) invalid.erase(game.slot);
  if (invalid.empty()) return;
  const std::scoped_lock lock(saver_.storing_);
  saver_.saving_.take_back(std::vector(invalid.begin(), invalid.end()));
}

EarlySaver::EarlySaver(const EarlySaving& saving, std::mutex& storing)
    : saving_(saving), storing_(storing) {
  try {
    thread_ = std::jthread([this](const std::stop_token& stop) { save_until(stop); });
  } catch (const std::system_error& error) {
    throw_system_error("start a thread", error.code().value());
  }
}

void EarlySaver::save_until(const std::stop_token& stop) {
  constexpr auto interval = std::chrono::milliseconds(500);
  for (std::condition_variable_any timer;;) {
    std::unique_lock lock(mutex_);
    if (timer.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) return;
    lock.unlock();
    // This lock is taken first, so that no game is taken back before it has been saved.
    const std::scoped_lock storing(storing_);
    lock.lock();
    std::vector<PlayedGame> games;
    for (Heat* heat : heats_) {
      for (auto& game : std::exchange(heat->unsaved_, {})) {
        heat->saved_.push_back(game.slot);
        games.push_back(std::move(game));
      }
    }
    lock.unlock();
    try {
      if (!games.empty()) saving_.save(std::move(games));
    } catch (const std::exception&) {
      // The games are saved again when their heat ends. If the error lasts, that job reports it.
    }
  }
}

}  // namespace arena::referee
