#include "features/classroom/goal_result.hpp"

#include <random>

#include "support/desk.hpp"

namespace arena::test {
namespace {

using classroom::Goal;

// Each word is a deal, and each letter one of its games: won, drawn or lost.
classroom::Meeting meeting_with(const std::string& deals, int times = 1) {
  classroom::Meeting meeting{"house"};
  for (int time = 0; time < times; ++time) {
    for (const auto& games : words_of(deals)) {
      contest::Tally deal;
      for (const char game : games) {
        deal.add(game == 'w'   ? contest::Tally{.wins = 1, .score = 1}
                 : game == 'd' ? contest::Tally{.draws = 1}
                               : contest::Tally{.losses = 1, .score = -1});
      }
      meeting.deals.push_back(deal);
      meeting.tally.add(deal);
    }
  }
  return meeting;
}

constexpr const char* twelve_of_twenty = "ww ww ww ww wl wl wl wl ll ll";

Goal goal_for(Goal::Kind kind, double threshold, std::optional<double> from = {}) {
  return {.kind = kind, .threshold = threshold, .points = 10, .from = from};
}

TEST(GoalResult, TheThresholdItselfIsMet) {
  const auto level = evaluate_goal(meeting_with(twelve_of_twenty), goal_for(Goal::Kind::wins, 0.6));
  EXPECT_EQ(level.earned, 10);
  EXPECT_GT(level.games_to_settle, 20);
  EXPECT_EQ(evaluate_goal(meeting_with("ww dl"), goal_for(Goal::Kind::wins, 0.63)).earned, 0);
}

TEST(GoalResult, PointsRiseEvenlyOverARange) {
  const auto earned = [](const char* deals) {
    return evaluate_goal(meeting_with(deals), goal_for(Goal::Kind::wins, 0.75, 0.25)).earned;
  };
  EXPECT_EQ(earned("ll ll"), 0);
  EXPECT_EQ(earned("wl ll"), 0);
  EXPECT_EQ(earned("wl dl"), 2.5);
  EXPECT_EQ(earned("wl wl"), 5);
  EXPECT_EQ(earned("ww wl"), 10);
  EXPECT_EQ(earned("ww ww"), 10);
}

// The ten deals' means are 0.2 on average, with a standard error of 0.2494. For 9 degrees of
// freedom t is 2.262, so the interval ends at 0.764.
TEST(GoalResult, AScoreIsCloseWithinStudentsIntervalOverTheDeals) {
  const auto is_close = [](double threshold) {
    return evaluate_goal(meeting_with(twelve_of_twenty), goal_for(Goal::Kind::score, threshold))
        .is_close;
  };
  EXPECT_TRUE(is_close(0.76));
  EXPECT_FALSE(is_close(0.77));
}

// The margin of 0.564 is down to the distance of 0.3 after 20 × (0.564 / 0.3)² = 70.7 games.
TEST(GoalResult, TheGamesToSettleMakeTheLeadClear) {
  EXPECT_EQ(evaluate_goal(meeting_with(twelve_of_twenty), goal_for(Goal::Kind::score, 0.5))
                .games_to_settle,
            72);
}

TEST(GoalResult, WithinARangeAResultIsCloseUntilChanceMovesLittle) {
  const auto goal = goal_for(Goal::Kind::wins, 0.9, 0.3);
  const auto few = evaluate_goal(meeting_with(twelve_of_twenty), goal);
  EXPECT_TRUE(few.is_close);
  const auto times = static_cast<int>(few.games_to_settle.value() / 20 + 1);
  EXPECT_FALSE(evaluate_goal(meeting_with(twelve_of_twenty, times), goal).is_close);
  EXPECT_TRUE(evaluate_goal(meeting_with(twelve_of_twenty, times / 4), goal).is_close);
}

TEST(GoalResult, RepeatedGamesAreNeverCloseAndOneDealAlwaysIs) {
  auto repeated = meeting_with("wl", 10);
  repeated.only_repeats = true;
  EXPECT_FALSE(evaluate_goal(repeated, goal_for(Goal::Kind::wins, 0.5)).is_close);
  EXPECT_TRUE(evaluate_goal(meeting_with("ww"), goal_for(Goal::Kind::score, -5)).is_close);
}

TEST(GoalResult, AWrongResultIsSeldomUnflagged) {
  std::mt19937 dice(1);
  // Each share of wins is just below the threshold of 75%.
  for (const auto& odds : {std::array{74.0, 0.0, 26.0}, std::array{60.0, 28.0, 12.0}}) {
    for (const bool deal_decides : {false, true}) {
      std::discrete_distribution result(odds.begin(), odds.end());
      int unflagged = 0;
      for (int trial = 0; trial < 2000; ++trial) {
        std::string deals;
        for (int deal = 0; deal < 20; ++deal) {
          const char first = "wdl"[result(dice)];
          deals += {first, deal_decides ? first : "wdl"[result(dice)], ' '};
        }
        deals.pop_back();
        const auto found = evaluate_goal(meeting_with(deals), goal_for(Goal::Kind::wins, 0.75));
        unflagged += found.is_met && !found.is_close ? 1 : 0;
      }
      EXPECT_LT(unflagged, 2000 * 0.035) << deal_decides;
    }
  }
}

}  // namespace
}  // namespace arena::test
