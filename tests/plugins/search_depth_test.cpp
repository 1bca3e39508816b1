// `search` with a depth, of which the ladders of house bots are made.
#include "support/desk.hpp"

namespace arena::test {
namespace {

class SearchToADepth : public Desk {
 protected:
  Json first_bot_in(const std::string& match) const {
    return json("match " + match + " --seed 1")["bots"][0];
  }
};

TEST_F(SearchToADepth, FallsIntoTicTacToesTrapsUnlessItSeesTheEnd) {
  EXPECT_GT(first_bot_in("search:depth=2 search --game tictactoe")["losses"], 0);
  EXPECT_EQ(first_bot_in("search:depth=9 search --game tictactoe")["losses"], 0);
}

// With 5 coins, whoever starts has lost, so every move looks the same.
TEST_F(SearchToADepth, ChoosesAtRandomAmongEquals) {
  // It wins unless `search` opens with a 2, so it should win 40 of the 60 games that `search`
  // starts.
  const int wins =
      first_bot_in("fixed:move=3 search:depth=9 --game nim:coins=5 --games 120")["wins"];
  EXPECT_THAT(wins, AllOf(testing::Gt(28), testing::Lt(52)));
}

}  // namespace
}  // namespace arena::test
