#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/plugin/game.hpp"
#include "engine/plugin/moves.hpp"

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
  int seats() const { return shape_.seats; }
  // Returns true if all that a bot is told between its moves is one MovePair for each turn.
  bool is_plain() const {
    return seats() == 2 && !has(ARENA_SECRETS | ARENA_PRIVATE_MOVES | ARENA_ORDERS);
  }
  // Returns true if the arena counts who wins each round.
  bool counts_rounds() const { return has(ARENA_ROUNDS) && is_plain(); }
  // Returns true if one seat may know what another does not.
  bool has_secrets() const {
    return !has(ARENA_OPEN_INFORMATION) &&
           (has(ARENA_SECRETS | ARENA_PRIVATE_MOVES) || shape_.view_size > 0);
  }
  bool has_public_scores() const {
    return has(ARENA_OPEN_INFORMATION | ARENA_ROUNDS | ARENA_PUBLIC_SCORES);
  }
  // Returns true if a bot's process needs the game's code.
  bool lends_code() const { return has(ARENA_OPEN_INFORMATION | ARENA_ORDERS); }
  // Returns the number of bytes that a bot is shown in each turn.
  std::uint64_t view_size() const {
    return has(ARENA_OPEN_INFORMATION) ? shape_.state_size : shape_.view_size;
  }

  const State& first_state() const { return first_state_; }
  const std::vector<std::string>& move_names() const { return move_names_; }
  // Also accepts a number that is not a move, because a bot may return any number.
  std::string name_of(arena_move move) const;
  // Returns a move's name, or a text such as "[north wait east]" for a list of orders.
  std::string name_of(const Choice& choice) const;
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
