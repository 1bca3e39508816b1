#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "engine/contest/seed.hpp"
#include "engine/referee/contestant.hpp"

namespace arena::referee {

// Everything that determines the games of a match or contest, and what is recorded of them.
struct Terms {
  const plugin::Rules& rules;
  contest::Seed seed;
  contest::Limits limits;
  sim::Recording recording;
  std::span<const Contestant> contestants;
  // Plays solo, and watches each bot's random stream. That slows the bots down, so a forfeit gets
  // no second try, and the caller must not count it.
  bool watches_streams = false;

  sim::Fixture fixture(const contest::Slot& slot, const sim::BySeat<sim::Player*>& players) const {
    return seed.fixture(identity(slot), players);
  }
  contest::GameIdentity identity(const contest::Slot& slot) const {
    return contest::identity_of(slot, contestants);
  }
  // Returns the most memory that the workers of one game can use.
  std::uint64_t max_game_memory() const { return rules.seats() * jail::max_worker_memory(limits); }
};

struct PlayedGame {
  contest::Slot slot;
  sim::GameRecord record;
  // The CPU time of each seat's worker, without loading, divided evenly among its games. It is zero
  // without a jail. It is only shown to people: no result depends on it.
  sim::BySeat<Duration> cpu_times = sim::BySeat<Duration>(record.seats());
  // With `Terms::watches_streams`: true if no bot has used chance or a clock.
  bool is_without_chance = false;
};

struct HeatPlan {
  std::vector<contest::Slot> slots;
  // For each contestant whose games share one worker, the number of those games.
  std::map<contest::EntrantId, sim::Lane> shared_lanes{};
  bool is_second_try = false;  // of one game, after a timeout
  // What its workers need. Without a value, that is the most that one game can use.
  std::optional<std::uint64_t> memory{};
  bool is_memory_estimated = false;  // from the bots' checks, so they may use more
};

struct HeatOutcome {
  std::vector<PlayedGame> games;
  // A fault in a shared worker never counts. All the games of that worker must be played again.
  std::set<contest::EntrantId> failed_sharing;
  std::vector<contest::Slot> suspects;   // the games that seem to have caused a fault
  std::vector<contest::Slot> undecided;  // the other games of those workers
  std::vector<contest::Slot> timed_out;  // these need a second try
  // A contestant that played differently in its shared worker than alone.
  std::optional<contest::EntrantId> caught_sharing;
};

// Plays the games in jails, and retraces one game of each shared worker. A timeout counts only on a
// second try, which may throw jail::Undecided.
//
// `on_ending` gets each game as it ends, if it is valid unless a shared worker fails later.
HeatOutcome play_jailed_heat(
    jail::Launcher& launcher, const Terms& terms, const HeatPlan& plan,
    const sim::Progress& progress = [](double /*games*/) {},
    const std::function<void(PlayedGame)>& on_ending = {});

// Starts a new worker for each seat of one game, in order to retrace it or play it again.
class FreshWorkers {
 public:
  FreshWorkers(jail::Launcher& launcher, const Terms& terms, const contest::Slot& slot,
               jail::Role role = jail::Role::retrace);

  const sim::Fixture& fixture() const { return fixture_; }
  Duration cpu_time(int seat) const { return workers_[seat].cpu_time(); }

 private:
  std::deque<jail::JailedPlayer> workers_;
  sim::Fixture fixture_;
};

// Plays a game again in fresh workers, with its clock readings. If it ended in a forfeit, it stops
// at that turn. May throw jail::Undecided.
sim::GameRecord play_again_up_to_forfeit(jail::Launcher& launcher, const Terms& terms,
                                         const PlayedGame& game, sim::Recording recording);

}  // namespace arena::referee
