#pragma once

#include <deque>
#include <limits>
#include <span>
#include <vector>

#include "engine/referee/jailed_heat.hpp"

namespace arena::referee {

// Most games of a heat end together, so an interruption can lose about this much CPU time.
constexpr Duration max_heat_time = std::chrono::seconds(4);

// The most that one heat may have. A single game always fits.
struct HeatRoom {
  std::size_t games = 1;
  int workers = std::numeric_limits<int>::max();  // including those that retrace
  std::uint64_t memory = contest::max_memory;
  // In a game with secrets, a worker with two seats of one deal could look at both hands.
  bool keeps_deals_apart = false;
  bool allows_sharing = true;
};

// Holds the games that no job has taken yet, and hands them out in heats. It gives each worker many
// lanes, but not so many that it could come near a limit. A wrong guess costs time, but never
// changes a result.
class Backlog {
 public:
  Backlog(std::span<const contest::Slot> slots, std::span<const Contestant> contestants,
          const contest::Limits& limits, const HeatRoom& room);

  // Returns a heat that should need at most about `cpu_time`. It is empty if no game is left.
  HeatPlan take(Duration cpu_time = max_heat_time);
  // Takes back the games that must be played again, and adjusts the lanes of the heat's bots.
  void learn_from(const HeatPlan& heat, const HeatOutcome& outcome);
  // Takes back a heat whose workers were killed, perhaps because bots need more memory than they
  // did in their checks. From now on, each worker is assumed to use all that it may.
  void take_back_lost(const HeatPlan& heat);

 private:
  struct Entrant {
    std::optional<Profile> profile;
    std::int64_t max_lanes = 1;  // of one worker; 1 if it plays solo
    std::int64_t lanes = 1;      // fewer than `max_lanes` after a worker has failed
    bool is_python = false;
  };
  class Load;

  void put_in_order(std::span<const contest::Slot> slots);
  bool has_reduced_lanes(const contest::Slot& slot) const;
  HeatPlan take_from(std::deque<contest::Slot>& queue, Duration cpu_time);

  contest::Limits limits_;
  HeatRoom room_;
  bool trusts_measured_memory_ = true;
  int max_workers_ = 0;
  std::vector<Entrant> entrants_;
  std::deque<contest::Slot> usual_;
  std::deque<contest::Slot> reduced_;   // of bots with fewer lanes, which would shorten other heats
  std::deque<contest::Slot> suspects_;  // each is played solo
  std::deque<contest::Slot> timed_out_;  // each gets a second try
};

}  // namespace arena::referee
