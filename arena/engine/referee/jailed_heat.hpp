#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "engine/contest/schedule.hpp"
#include "engine/contest/seed.hpp"
#include "engine/referee/contestant.hpp"
#include "engine/sim/heat.hpp"

namespace arena::referee {

// All that decides the games of a match or contest, and what is kept of them.
struct Terms {
  const plugin::Rules& rules;
  contest::Seed seed;
  contest::Limits limits;
  sim::Recording recording;
  std::span<const Contestant> contestants;

  sim::Fixture fixture(const contest::Slot& slot, const sim::BySeat<sim::Player*>& players) const {
    return seed.fixture(identity(slot), players);
  }
  contest::GameIdentity identity(const contest::Slot& slot) const {
    return contest::identity_of(slot, contestants);
  }
};

struct PlayedGame {
  contest::Slot slot;
  sim::GameRecord record;
  // Each seat's worker's, without loading, shared evenly among its games. Zero without a jail. It
  // is for people to look at: no result depends on it.
  sim::BySeat<Duration> cpu_times{};
};

struct HeatPlan {
  std::vector<contest::Slot> slots;
  // The contestants whose games share one worker, and how many those are.
  std::map<std::uint32_t, sim::Lane> shared_lanes{};
  bool is_second_try = false;  // of one game, after a timeout
};

struct HeatOutcome {
  std::vector<PlayedGame> games;
  // A shared worker never convicts: all the games of one that failed must be played again.
  std::set<std::uint32_t> failed_sharing;
  std::vector<contest::Slot> suspects;   // those in which a fault seems to have arisen
  std::vector<contest::Slot> undecided;  // the others
  std::vector<contest::Slot> timed_out;  // these need a second try
  // A contestant that played differently in its shared worker than alone.
  std::optional<std::uint32_t> caught_sharing;
};

// Plays the games in jails. One game of each shared worker is retraced. Only on a second try does a
// timeout stand, and that may throw sandbox::Undecided.
//
// `on_ending` gets each game as it ends, if it will stand unless a shared worker fails later.
HeatOutcome play_jailed_heat(
    jail::Launcher& launcher, const Terms& terms, const HeatPlan& plan,
    const sim::Progress& progress = [](double /*games*/) {},
    const std::function<void(PlayedGame)>& on_ending = {});

// Starts a new worker for each seat of one game, in order to retrace it.
class FreshWorkers {
 public:
  FreshWorkers(jail::Launcher& launcher, const Terms& terms, const contest::Slot& slot);

  const sim::Fixture& fixture() const { return fixture_; }

 private:
  std::deque<jail::JailedPlayer> workers_;
  sim::Fixture fixture_;
};

// Plays a game again in fresh workers. If it ended in a forfeit, it stops at that turn. May throw
// jail::Undecided.
sim::GameRecord play_again_up_to_forfeit(jail::Launcher& launcher, const Terms& terms,
                                         const PlayedGame& game, sim::Recording recording);

}  // namespace arena::referee
