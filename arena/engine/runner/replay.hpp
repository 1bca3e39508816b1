#pragma once

#include "engine/runner/plan.hpp"
#include "engine/sim/replay.hpp"
#include "engine/store/summary.hpp"

namespace arena::runner {

// Goes through a results file's games turn by turn, without running any bot. Throws InputError.
class Replayer {
 public:
  Replayer(const store::Results& results, const admission::Catalogue& catalogue, bool trust_game);
  // Use this if the file's rules are already loaded.
  Replayer(const store::Results& results, std::shared_ptr<const plugin::Rules> rules);

  const store::Setup& setup() const { return results_.setup(); }
  const plugin::Rules& rules() const { return *rules_; }
  // Applies the rules to the stored moves. Returns the game that results, with its rounds.
  sim::GameRecord replay(const store::GamePlace& place, const store::StoredGame& game,
                         const sim::TurnViewer& viewer,
                         const sim::QuietViewer& quiet_viewer = {}) const;

 private:
  const store::Results& results_;
  std::shared_ptr<const plugin::Rules> rules_;
  contest::Seed seed_;
};

// Like Replayer::replay, but does not compare the result with the stored game.
sim::GameRecord replayed(const store::Setup& setup, const plugin::Rules& rules,
                         const contest::Seed& seed, const store::StoredGame& game,
                         const sim::TurnViewer& viewer = {},
                         const sim::QuietViewer& quiet_viewer = {});

// Throws InputError unless the stored game equals the replayed one.
void check_moves(const store::Results& results, const store::GamePlace& place,
                 const store::StoredGame& game, const sim::GameRecord& replayed);

contest::EntrantId id_of(const store::Setup& setup, const std::string& name);

struct ChosenGame {
  store::GamePlace place;
  store::StoredGame game;
};

// Throws if the game was stored without its moves.
void require_moves(const store::Results& results, const store::GamePlace& place,
                   const store::StoredGame& game);
// Adds the stored moves to a game that was read without them.
void read_moves(const store::Results& results, store::StoredGame& game);

}  // namespace arena::runner
