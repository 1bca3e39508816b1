// Plays one game in which a person has a seat. It uses the same game loop as any other game.
#pragma once

#include "engine/referee/jailed_heat.hpp"
#include "features/play/save_file.hpp"
#include "features/play/terminal.hpp"

namespace arena::play {

struct Opponent {
  const jail::BotProgram* bot = nullptr;  // null for a person
  bool is_rebuilt = false;                // its library has changed since the game was saved
};

// What all games of one `arena play` command share.
struct Session {
  const referee::Terms& terms;
  jail::Launcher& launcher;
  std::vector<Opponent> opponents;  // by side, so the first is a person
  bool logged;
  SaveFile& save;
  Terminal& terminal;
  std::vector<std::string> warnings{};
};

struct GameOutcome {
  Screen screen;
  sim::GameRecord record;
  bool is_finished = true;  // if false, the record has the scores so far
  bool has_new_moves = false;
  std::optional<SavedTimeout> timeout_at_table{};  // it has stopped this attempt at the game
};

// Plays the saved moves first. Each bot sees them and chooses its own again, which restores its
// state. `screen` must be at the start of the game.
GameOutcome play_person_game(Session& session, const contest::Slot& slot, const Screen& screen);

}  // namespace arena::play
