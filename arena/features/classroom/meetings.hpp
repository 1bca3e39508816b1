// How each student's bot did against each house bot.
#pragma once

#include "engine/contest/evidence.hpp"
#include "engine/runner/record.hpp"
#include "features/classroom/rubric.hpp"

namespace arena::classroom {

struct Meeting {
  std::string opponent;
  contest::Tally tally{};
  // Games that share a deal share their luck, so each deal is one observation.
  std::vector<contest::Tally> deals{};
  bool only_repeats = false;
  std::optional<runner::ChosenSeat> lost{};  // its first forfeit, or else its first loss
  std::int64_t starts = 0;                   // games in the first seat
  std::int64_t opponents = 1;                // more if it is the sum of several meetings

  // The share of the wins, with a draw as half, or the mean score.
  double value(Goal::Kind kind) const;
  // The sum, over the deals, of the square of how far each is from that value, in wins or in score.
  double scatter(Goal::Kind kind) const;
  // Of the value; 0 with one deal.
  double standard_error(double scatter) const;
};

// By the entry's name, in the order of the house bots.
using Meetings = std::map<std::string, std::vector<Meeting>>;

// The one against that house bot, or for an empty name the sum of all. None if they did not play.
std::optional<Meeting> meeting_against(const std::string& opponent, std::span<const Meeting> all);

// Takes the games of one stage, in any order.
class MeetingCounter {
 public:
  // Both are indexed as the games' slots are.
  MeetingCounter(std::vector<std::string> names, std::vector<bool> is_house);

  // Passes over any game that is not between one house bot and one other.
  void add(const store::GamePlace& place, const store::StoredGame& game);
  Meetings meetings() const;

 private:
  std::vector<std::string> names_;
  std::vector<bool> is_house_;
  contest::Evidence evidence_;
  std::map<contest::Pair, Meeting> meetings_;  // by the entry, then the house bot
};

// Those of the field that were not in the folder of entries.
std::vector<store::Entrant> house_bots_of(const store::Setup& setup);

// The first in which everybody meets every house bot, whatever their classmates do.
std::optional<std::size_t> marking_stage_of(const store::Setup& setup);

Meetings meetings_in(const store::Results& results, std::size_t stage);

}  // namespace arena::classroom
