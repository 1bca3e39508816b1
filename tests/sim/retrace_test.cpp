#include "engine/sim/retrace.hpp"

#include "support/scripted.hpp"

namespace arena::test {
namespace {

TEST(Retrace, FollowsOneLaneInOneMessage) {
  Scripted original(any_legal_move);
  Scripted fresh(any_legal_move);
  Scripted opponent(any_legal_move);
  sim::Retrace retrace(original, 3, fresh);
  play_many("connect4", retrace, opponent, 6);
  EXPECT_FALSE(retrace.difference());
  EXPECT_EQ(fresh.messages, 1);
  EXPECT_EQ(fresh.lanes.at(0).asked, original.lanes[3].asked);
  EXPECT_EQ(fresh.lanes.at(0).result, original.lanes[3].result);
}

TEST(Retrace, NamesTheFirstMoveThatDiffersEvenBatchesIntoAGame) {
  Scripted original(std::vector{0});
  Scripted fresh([](const Scripted::Seen& seen) { return seen.asked >= 49'999 ? 2 : 0; });
  Scripted opponent(std::vector{0});
  sim::Retrace retrace(original, 0, fresh);
  EXPECT_THAT(play("rps:rounds=100000", retrace, opponent).scores, ElementsAre(0, 0));
  ASSERT_TRUE(retrace.difference());
  EXPECT_EQ(retrace.difference()->move_number, 50'000);
  EXPECT_EQ(retrace.difference()->played.move, 0);
  EXPECT_EQ(retrace.difference()->retraced.move, 2);
  EXPECT_GT(fresh.messages, 1);
}

TEST(Retrace, AFaultOfTheFreshPlayerIsReportedAndDoesNotTouchTheGame) {
  Scripted original(std::vector{1});
  Scripted fresh(std::vector{1});
  Scripted opponent(std::vector{0});
  fresh.fails_at_message = 1;
  sim::Retrace retrace(original, 0, fresh);
  EXPECT_THAT(play("rps", retrace, opponent).scores, ElementsAre(1000, -1000));
  EXPECT_TRUE(retrace.difference() && retrace.difference()->fault);
}

}  // namespace
}  // namespace arena::test
