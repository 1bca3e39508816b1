// The games that `grade` plays itself. They are not stored.
#pragma once

#include <set>

#include "common/starters/starter.hpp"
#include "features/classroom/meetings.hpp"

namespace arena::classroom {

// Plays bots against the contest's house bots, on the deals and with the dice that its entries met.
// If it had no house bots, those of a new contest of its game stand in. All throw InputError.
class ExtraGames {
 public:
  // `played` are the contest's own games against its house bots.
  ExtraGames(const store::Results& results, const Meetings& played, const plugin::Rules& rules,
             const admission::Catalogue& catalogue, std::function<runner::Machine()> machine,
             runner::Progress progress);

  const plugin::Rules& rules() const { return rules_; }
  const starters::UsualContest& usual() const { return usual_; }

  // Leaves out any that cannot play this game.
  Meetings of_shipped(const std::vector<std::string>& bots);
  Meetings of_stored(std::span<const store::Entrant> entrants);
  Meetings of_house_bots() { return play(house(), generous_limits()); }

 private:
  using Bots = std::vector<referee::Contestant>;

  const runner::Machine& machine();
  const Bots& house();
  contest::Limits generous_limits() const;
  Bots shipped(const std::vector<std::string>& bots);
  std::vector<contest::Slot> slots_for(std::size_t bots);
  Meetings play(Bots bots, const contest::Limits& limits);

  const store::Results& results_;
  const plugin::Rules& rules_;
  starters::UsualContest usual_;
  std::set<std::string> starting_more_;  // the house bots that start the odd game of a match
  std::function<runner::Machine()> make_machine_;
  runner::Progress progress_;
  std::optional<runner::Machine> machine_;  // only if a game is played
  std::optional<Bots> house_;
};

}  // namespace arena::classroom
