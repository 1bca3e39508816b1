#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/plugin/game.hpp"
#include "engine/plugin/seats.hpp"

namespace arena::plugin {

// The bytes of one position. The allocator aligns them to 16, as the ABI promises.
using State = std::vector<char>;

// A game with its settings: all that is needed to play it.
class Rules {
 public:
  // Throws InputError if the game rejects the settings, and Refusal if it is too large.
  Rules(std::shared_ptr<const Game> game, Settings settings);

  const Game& game() const { return *game_; }
  const arena_game& table() const { return game_->table(); }
  const arena_shape& shape() const { return shape_; }
  const Settings& settings() const { return settings_.values(); }
  bool has(std::uint32_t flag) const { return (table().flags & flag) != 0; }
  // Returns the number of bytes that a bot is shown in each turn.
  std::uint64_t view_size() const {
    return has(ARENA_OPEN_INFORMATION) ? shape_.state_size : shape_.view_size;
  }

  const State& first_state() const { return first_state_; }
  const std::vector<std::string>& move_names() const { return move_names_; }
  // Also accepts a number that is not a move, because a bot may return any number.
  std::string name_of(arena_move move) const;
  std::string text() const { return rules_text(game_->name(), settings()); }
  // A hash of the name, settings and rules version. It does not depend on the compiler.
  const Hash& identity() const { return identity_; }

 private:
  std::shared_ptr<const Game> game_;
  AbiSettings settings_;
  arena_shape shape_{};
  State first_state_;
  std::vector<std::string> move_names_;
  Hash identity_{};
};

}  // namespace arena::plugin
