// How each student's bot did against each house bot.
#pragma once

#include "engine/contest/meeting_tally.hpp"
#include "engine/runner/record.hpp"
#include "features/classroom/rubric.hpp"

namespace arena::classroom {

// All games between one bot and one house bot, from the first bot's side. With more than two
// seats, the house bot has all the others.
struct Meeting {
  std::string opponent;
  contest::Tally tally{};
  // Games that share a deal share their luck, so each deal is one observation.
  std::vector<contest::Tally> deals{};
  bool only_repeats = false;
  std::optional<runner::ChosenSeat> lost{};  // the first forfeit, or else the first loss
  std::int64_t starts = 0;                   // games in the first seat
  std::int64_t opponents = 1;                // more if it is the sum of several meetings
  int seats = 2;

  std::optional<sim::Fault> first_forfeit() const;
  // Returns the share of the opponents beaten, with a draw as half, or the mean score.
  double value(Goal::Kind kind) const;
  // Returns the sum, over the deals, of the squared deviation from `value`, in wins or in score.
  double sum_of_squares(Goal::Kind kind) const;
  // Returns the standard error of `value`, or 0 if there is only one deal.
  double standard_error(double sum_of_squares) const;
};

// Maps an entry's name to its meetings, in the order of the house bots.
using Meetings = std::map<std::string, std::vector<Meeting>>;

// Returns the meeting with that house bot, or the sum of all meetings if the name is empty. Returns
// none if no game was played.
std::optional<Meeting> meeting_against(const std::string& opponent, std::span<const Meeting> all);

// Builds the meetings from the games of one stage, which may come in any order.
class MeetingCounter {
 public:
  // Both vectors are indexed by the entrant numbers in the games' slots.
  MeetingCounter(std::vector<std::string> names, std::vector<bool> is_house)
      : names_(std::move(names)), is_house_(std::move(is_house)) {}

  // Ignores the game unless all of its players but one are a house bot.
  void add(const store::GamePlace& place, const store::StoredGame& game);
  Meetings meetings() const;

 private:
  struct Counted {
    Meeting meeting;
    contest::RepeatFinder finder;
    contest::MeetingTally repeats;
    contest::WorstGame worst;
  };

  std::vector<std::string> names_;
  std::vector<bool> is_house_;
  // The key is the entry, and then the house bot.
  std::map<contest::Pair, Counted> meetings_;
};

// Returns the entrants that did not come from the folder of entries.
std::vector<store::Entrant> house_bots_of(const store::Setup& setup);

// Returns the first stage in which every entry meets every house bot, whatever the other results
// are.
std::optional<std::size_t> marking_stage_of(const store::Setup& setup);

// Returns false if the games that give the marks are extra games, which the results do not hold.
inline bool has_stored_meetings(const store::Setup& setup) {
  return marking_stage_of(setup) && !house_bots_of(setup).empty();
}

Meetings meetings_in(const store::Results& results, std::size_t stage);

}  // namespace arena::classroom
