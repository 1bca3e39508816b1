#pragma once

#include <map>
#include <set>

#include "engine/store/results.hpp"

namespace arena::runner {

// Identical timed entrants would play different games by luck. So of the games that differ only in
// which of them takes part, one is played, and the others are copies of it.
class SharedGames {
 public:
  // `slots` are the games that are wanted. `results` may be null.
  SharedGames(const referee::Terms& terms, const store::Results* results,
              std::span<const contest::Slot> slots);

  std::span<const contest::Slot> to_play() const { return to_play_; }
  // Returns the wanted games that are copies of stored ones.
  std::vector<store::StoredGame> take_copies_of_stored() { return std::move(copies_of_stored_); }
  // Appends the copies of these games, which have just been played.
  void add_copies(std::vector<store::StoredGame>& games) const;

 private:
  bool has_twin(const contest::Entrants& entrants) const;
  Hash key_of(const contest::Slot& slot) const;
  store::StoredGame copy_of(const store::StoredGame& game, const contest::Slot& slot) const;
  std::set<contest::Entrants> matches_like(const contest::Entrants& entrants) const;
  void copy_stored_games(const store::Results& results);

  const referee::Terms& terms_;
  std::vector<contest::EntrantId> first_twins_;  // by entrant; the first that is identical to it
  std::vector<bool> has_twin_;
  std::map<Hash, std::vector<contest::Slot>> wanted_;  // the first of each is played
  std::vector<contest::Slot> originals_;
  std::span<const contest::Slot> to_play_;
  std::vector<store::StoredGame> copies_of_stored_;
};

}  // namespace arena::runner
