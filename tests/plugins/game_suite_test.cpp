#include <set>

#include "engine/sim/position.hpp"
#include "support/scripted.hpp"

namespace arena::test {
namespace {

// Each shipped game with its defaults, so that a new one joins by itself, and harder settings.
Words games_under_test() {
  return admission::Catalogue(shipped_dir).names(admission::Kind::game) +
         words_of(
             "rps:gestures=5,rounds=7 rps:gestures=101,rounds=1 tictactoe:opening=8 "
             "tictactoe:rows=4,columns=7,line=4,opening=3 "
             "tictactoe:rows=1,columns=2,line=1,opening=1 "
             "nim:coins=1 nim:coins=40,max_take=7,misere=false "
             "connect4:rows=9,columns=11,opening=6 "
             "connect4:rows=1,columns=4 ipd:noise=0.1,stop_chance=0.05 ipd:noise=1,rounds=3 "
             "ipd:rounds=9,payoffs=0--1--2--3");
}

class EveryGame : public Desk, public testing::WithParamInterface<std::string> {};

TEST_P(EveryGame, PassesTheGenericSuiteWithEveryTestGameFinished) {
  const auto found = json({"check", GetParam()}).at("games").at(0);
  EXPECT_EQ(found["verdict"], "ok") << found;
  EXPECT_THAT(found["warnings"], IsEmpty());
}

// The ABI asks for neither, but pages and house bots do better with them.
TEST_P(EveryGame, ShowsItsPlayOnAGridAndIsZeroSumUnlessRankedByPayoff) {
  const auto rules = rules_of(GetParam());
  const auto& shape = rules->shape();
  std::set<std::string> grids;
  bool zero_sum = true;
  arena_random dice{{1, 2, 3, 4}};
  for (sim::Position position(*rules);;) {
    std::string grid;
    for (int square = 0; square < shape.grid_rows * shape.grid_columns; ++square) {
      grid += position.cell(square).text + std::string("|");
    }
    grids.insert(grid);
    ASSERT_THAT(position.picture(), Not(IsEmpty()));
    zero_sum = zero_sum && position.scores()[0] + position.scores()[1] == 0;
    if (position.to_act() == ARENA_GAME_OVER) break;
    if (position.to_act() == ARENA_CHANCE) {
      position.apply_chance(position.draw_chance(dice));
      continue;
    }
    const auto pick = [&](int seat) {
      if (!position.is_to_act(seat)) return ARENA_NO_MOVE;
      const auto legal = position.question_for(seat).legal;
      return legal[arena_random_next_below(&dice, static_cast<int>(legal.size()))];
    };
    position.apply(sim::Moves({pick(0), pick(1)}));
  }
  EXPECT_GT(grids.size(), 1);
  EXPECT_EQ(zero_sum, rules->table().ranking != ARENA_RANK_BY_PAYOFF);
}

INSTANTIATE_TEST_SUITE_P(Shipped, EveryGame, testing::ValuesIn(games_under_test()));

}  // namespace
}  // namespace arena::test
