#pragma once

#include <functional>

#include "engine/jail/undecided.hpp"
#include "engine/referee/early_saver.hpp"

namespace arena::referee {

// Says how many games are played at once. It never changes a result.
struct Parallelism {
  int jobs = 1;
  int lanes = 16'384;  // the maximum number of games in a heat
  jail::RetryPolicy retry_policy{};
};

// Thrown for games that ran over a time limit on a busy machine, and must be tried on a quiet one.
class UndecidedGames : public jail::Undecided {
 public:
  UndecidedGames(const Terms& terms, std::vector<contest::Slot> slots);

  const std::vector<contest::Slot>& slots() const { return slots_; }

 private:
  std::vector<contest::Slot> slots_;
};

// Thrown to stop a job whose games are no longer wanted.
struct Abandoned {};

// How `play_games` talks to its caller. One thread at a time calls each of these.
struct PlayCallbacks {
  // Gets the games of each heat when it ends, in no fixed order.
  std::function<void(std::vector<PlayedGame>)> on_games;
  sim::Progress progress;
  // Once this returns true, no further heat begins.
  std::function<bool()> should_stop{};
  // Saves games before their heat ends. `on_games` still gets them afterwards.
  const EarlySaving* early_saving = nullptr;
};

// Plays the games in heats, on `parallelism.jobs` threads.
//
// If a contestant plays differently in a shared worker than alone, play stops and its index is
// returned. The caller must then delete its games, stop it from sharing, and call again.
//
// Throws UndecidedGames, but only after all other games have been handed over.
std::optional<contest::EntrantId> play_games(const jail::Jail& jail, const Terms& terms,
                                             std::span<const contest::Slot> slots,
                                             const Parallelism& parallelism,
                                             const PlayCallbacks& callbacks);

}  // namespace arena::referee
