// The games that `arena grade` plays itself. They are not stored.
#pragma once

#include <set>

#include "common/starters/starter.hpp"
#include "engine/admission/entry.hpp"
#include "features/classroom/meetings.hpp"

namespace arena::classroom {

// Reference bots show what is easy and what is possible against a contest's house bots.
enum class ReferenceBots {
  trivial,  // the random bot, bots that always play the same move, and some games' starters
  model,    // the shipped bot that stands for good play, if the game has one
  house,    // the contest's house bots
};

struct ReferenceResult {
  std::string name;
  double value = 0;  // a share of the wins, or a mean score
  double standard_error = 0;
};

// Plays bots against the contest's house bots, with the same deals and random numbers that the
// students' bots had. If the contest had no house bots, the game's default ones are used. All
// functions throw InputError.
class ExtraGames {
 public:
  // `played` are the contest's own games against its house bots.
  ExtraGames(const store::Results& results, const Meetings& played, const plugin::Rules& rules,
             const admission::Catalogue& catalogue, std::function<runner::Machine()> machine,
             runner::Progress progress);

  const starters::UsualContest& usual_contest() const { return usual_; }
  // For a contest in which the entries did not all play the house bots alone.
  Meetings play_entries();
  // Returns the results with the best first. An empty `opponent` means all house bots together.
  // Each category of bots plays when its results are first asked for, unless the cache has them.
  std::vector<ReferenceResult> reference_results(std::initializer_list<ReferenceBots> categories,
                                                 Goal::Kind kind, const std::string& opponent = "");
  // `name` is from an earlier result of that category.
  const std::vector<Meeting>& meetings_of(ReferenceBots category, const std::string& name) const {
    return references_.at(category).at(name);
  }

 private:
  using Bots = std::vector<referee::Contestant>;
  struct Played {
    Meetings meetings;
    bool is_repeatable = false;  // no bot was timed, or ran out of time
  };

  const runner::Machine& machine();
  const Bots& house();
  contest::Limits generous_limits() const;
  Bots load(const std::vector<admission::Entry>& entries);
  referee::Contestant load_starter();
  Bots load_shipped(const std::vector<std::string>& bots);
  Meetings reference_meetings(ReferenceBots category);
  Hash key_of_games(const std::vector<std::string>& shipped, const std::string& starter);
  std::vector<contest::Slot> slots_for(std::size_t bots);
  Played play(Bots bots, const contest::Limits& limits);

  const store::Results& results_;
  const plugin::Rules& rules_;
  starters::UsualContest usual_;
  std::set<std::string> first_movers_;  // the house bots that move first in an odd last game
  std::function<runner::Machine()> make_machine_;
  runner::Progress progress_;
  std::optional<runner::Machine> machine_;  // created when the first game is played
  std::optional<Bots> house_;
  std::map<ReferenceBots, Meetings> references_;
};

}  // namespace arena::classroom
