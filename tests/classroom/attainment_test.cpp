#include "classroom/attainment.hpp"

#include <random>

#include "support/desk.hpp"

namespace arena::test {
namespace {

using classroom::Goal;

classroom::Meeting meeting_with(std::int64_t wins, std::int64_t draws, std::int64_t losses) {
  return {"house", {wins, draws, losses, 0, wins - losses}, static_cast<double>(wins + losses)};
}

// Wilson's 95% interval for 15 of 20 is 0.531 to 0.888.
TEST(Attainment, AShareIsCloseWithinWilsonsInterval) {
  const auto is_close = [](double threshold) {
    return attainment_in(meeting_with(15, 0, 5), {Goal::Kind::wins, threshold}).is_close;
  };
  EXPECT_FALSE(is_close(0.53));
  EXPECT_TRUE(is_close(0.533));
  EXPECT_TRUE(is_close(0.887));
  EXPECT_FALSE(is_close(0.89));
}

TEST(Attainment, TheThresholdItselfIsMet) {
  const auto level = attainment_in(meeting_with(5, 2, 3), {Goal::Kind::wins, 0.6});
  EXPECT_TRUE(level.is_met);
  EXPECT_GT(level.games_to_settle, 10);
  EXPECT_FALSE(attainment_in(meeting_with(5, 1, 4), {Goal::Kind::wins, 0.6}).is_met);
}

// 1.96² × 0.25 / 0.1² = 96.04 games.
TEST(Attainment, TheGamesToSettleMakeTheLeadClear) {
  EXPECT_EQ(attainment_in(meeting_with(12, 0, 8), {Goal::Kind::wins, 0.5}).games_to_settle, 98);
}

// The mean is 0.5 and its standard error 0.1987, and t is 2.093 for 19 degrees of freedom.
TEST(Attainment, AScoreIsCloseWithinStudentsInterval) {
  EXPECT_TRUE(attainment_in(meeting_with(15, 0, 5), {Goal::Kind::score, 0.09}).is_close);
  EXPECT_FALSE(attainment_in(meeting_with(15, 0, 5), {Goal::Kind::score, 0.08}).is_close);
}

TEST(Attainment, RepeatsHoldNoChanceAndTwoGamesTellNothing) {
  auto repeated = meeting_with(10, 0, 10);
  repeated.only_repeats = true;
  EXPECT_FALSE(attainment_in(repeated, {Goal::Kind::wins, 0.5}).is_close);
  EXPECT_TRUE(attainment_in(meeting_with(2, 0, 0), {Goal::Kind::score, -5}).is_close);
}

TEST(Attainment, AWrongResultIsSeldomUnflagged) {
  std::mt19937 dice(1);
  // Each is a hair below the threshold of 75%.
  for (const auto& odds : {std::array{74.0, 0.0, 26.0}, std::array{60.0, 28.0, 12.0}}) {
    std::discrete_distribution result(odds.begin(), odds.end());
    int unflagged = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      std::array<int, 3> counts{};
      for (int game = 0; game < 40; ++game) ++counts.at(result(dice));
      const auto found =
          attainment_in(meeting_with(counts[0], counts[1], counts[2]), {Goal::Kind::wins, 0.75});
      unflagged += found.is_met && !found.is_close ? 1 : 0;
    }
    EXPECT_LT(unflagged, 2000 * 0.035);
  }
}

}  // namespace
}  // namespace arena::test
