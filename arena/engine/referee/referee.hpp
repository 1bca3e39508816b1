#pragma once

#include <functional>

#include "engine/jail/undecided.hpp"
#include "engine/referee/early_saver.hpp"

namespace arena::referee {

// How the work is spread. It never changes a result.
struct Pace {
  int jobs = 1;
  int lanes = 16'384;  // the most games in a heat
  jail::Patience patience{};
};

// Games with an overrun that still wait for a quiet machine.
class UndecidedGames : public jail::Undecided {
 public:
  UndecidedGames(const Terms& terms, std::vector<contest::Slot> slots);

  const std::vector<contest::Slot>& slots() const { return slots_; }

 private:
  std::vector<contest::Slot> slots_;
};

// Unwinds a job whose games are no longer wanted.
struct Abandoned {};

// Plays the slots in heats, on `pace.jobs` threads. `keep` gets each heat's games as it ends, in no
// fixed order; it is called by one thread at a time, and so is `progress`.
//
// If a contestant is caught playing differently in a shared worker, play stops and its index is
// returned. Its games so far are then worthless: forget them, stop it sharing, and call again.
//
// Once it has had `enough`, it begins no further heat. With `early`, it saves games before their
// heat ends too. `keep` still gets those then.
//
// Throws UndecidedGames only when all other games are kept.
std::optional<std::uint32_t> play_games(const jail::Jail& jail, const Terms& terms,
                                        std::span<const contest::Slot> slots, const Pace& pace,
                                        const std::function<void(std::vector<PlayedGame>)>& keep,
                                        const sim::Progress& progress,
                                        const std::function<bool()>& enough = {},
                                        const EarlySaving* early = nullptr);

}  // namespace arena::referee
