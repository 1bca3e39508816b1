// What a person who plays is shown. Side 0 is the person, or the first of two.
#pragma once

#include <array>
#include <deque>
#include <string>
#include <vector>

#include "engine/sim/position.hpp"
#include "engine/sim/rounds.hpp"

namespace arena::play {

template <class Item>
using BySide = std::array<Item, 2>;

// How side 0 has fared: in rounds if the game has them, and otherwise in games.
struct Form {
  sim::RoundStatistics::Kind won;
  sim::RoundStatistics::Kind drawn;
  sim::RoundStatistics::Kind lost;
  sim::Result latest = sim::Result::draw;
  std::int64_t streak = 0;  // of results like the latest

  std::int64_t total() const { return won.count + drawn.count + lost.count; }
  void add(sim::Result result);
};

// One in which moves took effect.
struct ShownTurn {
  std::int64_t number = 0;  // in its game, from 1
  BySide<sim::Move> moves{};
  BySide<sim::Move> choices{};  // where chance changed or made a move, these differ
  BySide<sim::Score> scores{};  // after it
  BySide<sim::Score> gains{};
  std::string printed;  // by the bot, with --log

  sim::Result result() const;
};

struct Scene {
  static constexpr std::size_t most_recent = 6;

  sim::Position position;
  BySide<std::string> names;
  bool two_people = false;
  std::int64_t games = 1;

  std::int64_t game = 0;
  int first_side = 0;  // has seat 0 in this game
  BySide<sim::Score> earlier_scores{};
  Form form{};
  BySide<std::vector<std::int64_t>> move_counts{};
  std::deque<ShownTurn> recent{};  // the latest last
  std::size_t unseen = 0;          // of those, since a person last moved
  std::string notice{};

  const plugin::Rules& rules() const { return position.rules(); }
  int seat_of(int side) const { return side ^ first_side; }
  template <class Item>
  BySide<Item> by_side(const sim::BySeat<Item>& items) const {
    return {items[seat_of(0)], items[seat_of(1)]};
  }

  void begin_game(std::int64_t number, int side_in_seat_0);
  // The one that has led to `position`.
  void add_turn(sim::Moves effects, sim::Moves choices, std::string printed);
};

}  // namespace arena::play
