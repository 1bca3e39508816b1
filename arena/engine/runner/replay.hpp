#pragma once

#include "engine/runner/plan.hpp"
#include "engine/sim/replay.hpp"
#include "engine/store/summary.hpp"

namespace arena::runner {

// Goes through a results file's games turn by turn. No bot is run. All throw InputError.
class Replayer {
 public:
  Replayer(const store::Results& results, const admission::Catalogue& catalogue, bool trust_game);
  // With the file's rules, already loaded.
  Replayer(const store::Results& results, std::shared_ptr<const plugin::Rules> rules);

  const store::Setup& setup() const { return results_.setup(); }
  const plugin::Rules& rules() const { return *rules_; }
  // Gives the game as the rules make it, with its rounds.
  sim::GameRecord replay(const store::GamePlace& place, const store::StoredGame& game,
                         const sim::TurnViewer& viewer,
                         const sim::QuietViewer& quiet_viewer = {}) const;

 private:
  const store::Results& results_;
  std::shared_ptr<const plugin::Rules> rules_;
  contest::Seed seed_;
};

// As the rules make it of its moves.
sim::GameRecord replayed(const store::Setup& setup, const plugin::Rules& rules,
                         const contest::Seed& seed, const store::StoredGame& game,
                         const sim::TurnViewer& viewer = {},
                         const sim::QuietViewer& quiet_viewer = {});

// Throws unless the game is what the rules make of its moves.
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
