// Plays a shipped game turn by turn, with the moves and the luck that a test chooses.
#pragma once

#include "engine/sim/position.hpp"
#include "support/scripted.hpp"

namespace arena::test {

inline void play_random_turn(sim::Position& position, arena_random& dice) {
  if (position.to_act() == ARENA_CHANCE) {
    position.apply_chance(position.draw_chance(dice));
    return;
  }
  const auto& rules = position.rules();
  sim::Moves moves;
  for (int seat = 0; seat < rules.seats(); ++seat) {
    if (!position.is_to_act(seat)) continue;
    if (rules.has(ARENA_ORDERS)) {
      position.take_orders(seat, sim::random_orders(rules, position.view_for(seat), seat, dice));
      moves[seat] = 0;
    } else {
      const auto legal = position.question_for(seat).legal;
      moves[seat] = legal[arena_random_next_below(&dice, static_cast<int>(legal.size()))];
    }
  }
  position.apply(moves);
}

class ByHand {
 public:
  explicit ByHand(const std::string& game) : rules_(rules_of(game)), position(*rules_) {}

  void deal(std::initializer_list<int> outcomes) {
    for (const int outcome : outcomes) position.apply_chance(outcome);
  }
  void deal_at_random(std::uint64_t seed) {
    auto stream = std::bit_cast<arena_random>(Hasher("by hand").number(seed).finish());
    while (position.to_act() == ARENA_CHANCE) position.apply_chance(position.draw_chance(stream));
  }

  // Each move goes to the next seat that is to act, and a turn is played once all of those have
  // one.
  void play(const std::vector<sim::Move>& moves) {
    for (auto next = moves.begin(); next != moves.end();) {
      sim::Moves turn;
      for (int seat = 0; seat < rules_->seats(); ++seat) {
        if (!position.is_to_act(seat)) continue;
        ASSERT_THAT(legal(seat), testing::Contains(*next)) << "seat " << seat;
        turn[seat] = *next++;
      }
      ASSERT_TRUE(turn.any()) << "no seat is to act";
      position.apply(turn);
    }
  }

  std::vector<sim::Move> legal(int seat) {
    const auto moves = position.question_for(seat).legal;
    return {moves.begin(), moves.end()};
  }

  template <class View>
  View view(int seat) {
    View view{};
    const auto bytes = position.view_for(seat);
    EXPECT_EQ(bytes.size(), sizeof view);
    bytes.copy(reinterpret_cast<char*>(&view), sizeof view);
    return view;
  }

 private:
  std::unique_ptr<const plugin::Rules> rules_;

 public:
  sim::Position position;
};

}  // namespace arena::test
