#pragma once

#include <deque>
#include <span>
#include <vector>

#include "engine/referee/jailed_heat.hpp"

namespace arena::referee {

// Most games of a heat end together, so this is about the CPU time that an interruption can lose.
constexpr Duration longest_heat = std::chrono::seconds(4);

// The games that no job has taken yet. It deals them out in heats that give each worker many lanes,
// but few enough that none should come near a limit. A wrong guess costs time, and never changes a
// result.
class Backlog {
 public:
  // A heat has at most `most_games`.
  Backlog(std::span<const contest::Slot> slots, std::span<const Contestant> contestants,
          const contest::Limits& limits, std::size_t most_games);

  // Without slots if nothing is left. Its bots should need about `cpu_time` at most.
  HeatPlan take(Duration cpu_time = longest_heat);
  // Takes back the games that the heat left undecided.
  void learn_from(const HeatPlan& heat, const HeatOutcome& outcome);

 private:
  struct Entrant {
    std::optional<Profile> profile;
    std::int64_t most_lanes = 1;  // of one worker; 1 if it plays solo
    std::int64_t lanes = 1;       // as many, or fewer since a worker of its failed
  };
  class Load;

  void put_in_order(std::span<const contest::Slot> slots);
  bool is_troubled(const contest::Slot& slot) const;
  HeatPlan take_from(std::deque<contest::Slot>& queue, Duration cpu_time);

  contest::Limits limits_;
  std::size_t most_games_;
  int most_workers_ = 0;
  std::vector<Entrant> entrants_;
  std::deque<contest::Slot> usual_;
  std::deque<contest::Slot> troubled_;   // apart, so that they do not cut the others' heats short
  std::deque<contest::Slot> suspects_;   // each is played solo
  std::deque<contest::Slot> timed_out_;  // each gets a second try
};

}  // namespace arena::referee
