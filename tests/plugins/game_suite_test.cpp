#include <set>

#include "engine/sim/position.hpp"
#include "support/by_hand.hpp"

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
             "ipd:rounds=9,payoffs=0--1--2--3 othello:opening=40 cycles:seats=3,size=9 "
             "cycles:seats=4,size=31 "
             "poker:seats=6,stack=20 poker:seats=3,hands=1,stack=2000,equal_stacks=true "
             "harvest:seats=3 "
             "harvest:seats=4,turns=30");
}

class EveryGame : public Desk, public testing::WithParamInterface<std::string> {};

TEST_P(EveryGame, PassesTheGenericSuiteWithEveryTestGameFinished) {
  const auto found = json({"check", GetParam()}).at("games").at(0);
  EXPECT_EQ(found["verdict"], "ok") << found;
  EXPECT_THAT(found["warnings"], IsEmpty());
}

// The ABI does not ask for it, but pages and people do better with it.
TEST_P(EveryGame, ShowsItsPlayInAPictureOrOnAGrid) {
  const auto rules = rules_of(GetParam());
  const auto& shape = rules->shape();
  std::set<std::string> pictures;
  arena_random dice{{1, 2, 3, 4}};
  for (sim::Position position(*rules);;) {
    std::string picture;
    for (int square = 0; square < shape.grid_rows * shape.grid_columns; ++square)
      picture += position.cell(square).text + std::string("|");
    if (shape.picture_width > 0) picture += std::to_string(position.figures(ARENA_EVERYONE).size());
    pictures.insert(picture);
    ASSERT_THAT(position.description(ARENA_EVERYONE), Not(IsEmpty()));
    if (position.to_act() == ARENA_GAME_OVER) break;
    play_random_turn(position, dice);
  }
  EXPECT_GT(pictures.size(), 1);
}

INSTANTIATE_TEST_SUITE_P(Shipped, EveryGame, testing::ValuesIn(games_under_test()));

}  // namespace
}  // namespace arena::test
