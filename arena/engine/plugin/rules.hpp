#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/plugin/game.hpp"
#include "engine/plugin/seats.hpp"

namespace arena::plugin {

// For a game's move_count and chance_count.
constexpr std::int64_t most_moves = 1 << 20;

// The bytes of one position. The allocator aligns them to 16, as the ABI promises.
using State = std::vector<char>;

// A game with its settings: all that is needed to play it.
class Rules {
 public:
  // Throws InputError if the settings make no game, and Refusal if its shape is past our limits.
  Rules(std::shared_ptr<const Game> game, Settings settings);

  const Game& game() const { return *game_; }
  const arena_game& table() const { return game_->table(); }
  const arena_shape& shape() const { return shape_; }
  const Settings& settings() const { return settings_.values(); }
  bool has(std::uint32_t flag) const { return (table().flags & flag) != 0; }
  // The bytes that a bot is handed with each turn.
  std::uint64_t view_size() const {
    return has(ARENA_OPEN_INFORMATION) ? shape_.state_size : shape_.view_size;
  }

  const State& first_state() const { return first_state_; }
  // Indexed by move.
  const std::vector<std::string>& move_names() const { return move_names_; }
  // Of any number that a bot may return.
  std::string name_of(arena_move move) const;
  // "rps:rounds=1000,gestures=3"
  std::string text() const;
  // Equal for rules under which the same moves give the same result, whatever the compiler.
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
