// The games that `arena grade` plays itself. They are not stored.
#pragma once

#include <set>

#include "common/starters/starter.hpp"
#include "features/classroom/meetings.hpp"

namespace arena::classroom {

// Plays bots against the contest's house bots, with the same deals and random numbers that the
// students' bots had. If the contest had no house bots, the game's default ones are used. All
// functions throw InputError.
class ExtraGames {
 public:
  // `played` are the contest's own games against its house bots.
  ExtraGames(const store::Results& results, const Meetings& played, const plugin::Rules& rules,
             const admission::Catalogue& catalogue, std::function<runner::Machine()> machine,
             runner::Progress progress);

  const plugin::Rules& rules() const { return rules_; }
  const starters::UsualContest& usual() const { return usual_; }

  // Plays bots that ship with the arena. Any that cannot play this game is left out.
  Meetings play_shipped(const std::vector<std::string>& bots);
  Meetings play_stored(std::span<const store::Entrant> entrants);
  Meetings play_house_bots() { return play(house(), generous_limits()); }

 private:
  using Bots = std::vector<referee::Contestant>;

  const runner::Machine& machine();
  const Bots& house();
  contest::Limits generous_limits() const;
  Bots load_shipped(const std::vector<std::string>& bots);
  std::vector<contest::Slot> slots_for(std::size_t bots);
  Meetings play(Bots bots, const contest::Limits& limits);

  const store::Results& results_;
  const plugin::Rules& rules_;
  starters::UsualContest usual_;
  std::set<std::string> first_movers_;  // the house bots that move first in an odd last game
  std::function<runner::Machine()> make_machine_;
  runner::Progress progress_;
  std::optional<runner::Machine> machine_;  // created when the first game is played
  std::optional<Bots> house_;
};

}  // namespace arena::classroom
