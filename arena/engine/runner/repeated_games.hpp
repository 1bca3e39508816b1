#pragma once

#include <functional>
#include <map>

#include "engine/referee/jailed_heat.hpp"

namespace arena::runner {

// Returns true if the bot's check found it to use no chance and no clock, in a game without chance.
bool repeats_itself(const referee::Terms& terms, contest::EntrantId entrant);

// If neither the game nor a bot uses chance or a clock, all games with the same seating are the
// same game. So the first is played under watch. If that proves it, the others are copies.
class RepeatedGames {
 public:
  // Without `may_copy`, all games are `others`. So are those that are quicker to play than to
  // prove.
  RepeatedGames(const referee::Terms& terms, std::span<const contest::Slot> slots, bool may_copy);

  // Play these first, with Terms::watches_streams.
  std::span<const contest::Slot> to_prove() const { return to_prove_; }
  // Takes one of those games. Returns the games that are now known, which are none after a forfeit.
  std::vector<referee::PlayedGame> with_copies(referee::PlayedGame game);
  // Returns the games to play as usual. They become more if a proof fails.
  std::span<const contest::Slot> others();
  // A worker can lie about its proof, so a few of the `others` are samples of games that were
  // copied. Returns true if this is one, and has turned out differently.
  bool exposes_false_proof(const referee::PlayedGame& game) const;

  // These two count what is not played yet, if all remaining proofs succeed.
  std::int64_t copies() const { return copies_; }
  double work() const { return work_; }

 private:
  void add_group(std::vector<contest::Slot> group);
  void add_to_others(std::span<const contest::Slot> slots);

  const referee::Terms& terms_;
  referee::Terms watched_;
  std::span<const contest::Slot> all_;
  std::vector<contest::Slot> to_prove_;
  std::map<contest::Slot, std::vector<contest::Slot>> groups_;  // by their first game
  std::vector<contest::Slot> others_;
  std::map<contest::Slot, Hash> samples_;
  std::int64_t copies_ = 0;
  double work_ = 0;
};

}  // namespace arena::runner
