#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

#include "engine/referee/jailed_heat.hpp"

namespace arena::referee {

// Saves games that have ended while their heat plays on, in case the run is killed.
struct EarlySaving {
  std::function<void(std::vector<PlayedGame>)> save;
  // Deletes saved games that must be played again, because their shared worker failed later.
  std::function<void(std::span<const contest::Slot>)> take_back;
  std::chrono::steady_clock::time_point run_began = std::chrono::steady_clock::now();
};

// Saves ended games twice a second. It has its own thread, because a job may have to wait a long
// time for one move.
class EarlySaver {
 public:
  // The ended games of one heat.
  class Heat {
   public:
    explicit Heat(EarlySaver& saver);
    Heat(const Heat&) = delete;
    Heat& operator=(const Heat&) = delete;
    ~Heat() { leave(); }

    void add(PlayedGame game);
    // Stops saving, and takes back every saved game that is not among the `valid` ones.
    void end_with(std::span<const PlayedGame> valid);

   private:
    friend EarlySaver;
    void leave();

    EarlySaver& saver_;
    std::vector<PlayedGame> unsaved_;
    std::vector<contest::Slot> saved_;
  };

  // The saver locks `storing` while it calls a function of `saving`.
  EarlySaver(const EarlySaving& saving, std::mutex& storing);

 private:
  void save_until(const std::stop_token& stop);

  const EarlySaving& saving_;
  std::mutex& storing_;
  std::mutex mutex_;  // guards the heats and their games
  std::list<Heat*> heats_;
  std::jthread thread_;
};

}  // namespace arena::referee
