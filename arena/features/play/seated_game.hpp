// One game with a person in it, through the one game loop.
#pragma once

#include <optional>
#include <span>

#include "engine/referee/jailed_heat.hpp"
#include "features/play/save_file.hpp"
#include "features/play/scene.hpp"

namespace arena::play {

// The people at the terminal.
class Room {
 public:
  virtual ~Room() = default;

  // One of the legal moves, or none if the person has left. It may take any time.
  virtual std::optional<sim::Move> ask(const Scene& scene, int side,
                                       std::span<const sim::Move> legal) = 0;
  virtual void show_end(const Scene& scene, const sim::GameRecord& game) = 0;
};

// All that stays the same through a person's games.
struct Sitting {
  const referee::Terms& terms;
  jail::Launcher& launcher;
  const jail::BotProgram* bot;  // side 1; null if that is a person too
  bool logged;
  SaveFile& save;
  Room& room;
  // Told when the bot would not have made a move that is saved as its own. That move stands, unless
  // this throws.
  std::function<void(const std::string& difference, Scene& scene)> on_other_move;
};

struct SeatedOutcome {
  Scene scene;
  sim::GameRecord record;
  bool is_finished = true;  // otherwise the record has the scores so far
  bool has_new_moves = false;
};

// Plays the saved moves first, with the bot watching and choosing as it did then: that is how it
// remembers. `scene` is at the game's start.
SeatedOutcome play_seated_game(const Sitting& sitting, const contest::Slot& slot,
                               const Scene& scene);

}  // namespace arena::play
