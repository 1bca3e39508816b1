#include "engine/runner/batch_meter.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

double seconds_in(Duration time) { return std::chrono::duration<double>(time).count(); }

TEST(TimeLeft, IsTheGuessedWorkUntilGamesHaveShownThePace) {
  runner::Pace pace(4);
  EXPECT_NEAR(seconds_in(pace.time_for(100)), 25, 0.01);
  pace.add(10, 30s);
  EXPECT_NEAR(seconds_in(pace.time_for(100)), 300, 0.1);
}

TEST(TimeLeft, CountsTheWorkOfTheGamesAndNotTheirNumber) {
  runner::Pace pace(1);
  pace.add(1e6, 2'000'000s);  // outweighs the time that this test takes
  runner::Step shown;
  const runner::Progress progress = [&](const runner::Step& step) { shown = step; };
  const runner::BatchOptions batch{.games_before = 5};
  runner::BatchMeter meter(10, 100, batch, pace, progress);
  meter.report(0);
  EXPECT_NEAR(seconds_in(shown.time_left.value()), 200, 1);

  // Two games were nine tenths of the work.
  meter.count(2, 90, 2, 10);
  meter.report(2);
  EXPECT_EQ(shown.done, 7);
  EXPECT_EQ(shown.total, 15);
  EXPECT_NEAR(seconds_in(shown.time_left.value()), 20, 1);
}

TEST(TimeLeft, WithADeadlineIsTheTimeUntilThen) {
  runner::Pace pace(1);
  runner::Step shown;
  const runner::Progress progress = [&](const runner::Step& step) { shown = step; };
  const runner::BatchOptions batch{.deadline = runner::Pace::Clock::now() + 100h};
  runner::BatchMeter(10, 1, batch, pace, progress).report(0);
  EXPECT_EQ(rough_text(shown.time_left.value()), "4 days");
}

TEST(TimeLeft, IsShownNoMoreExactlyThanItIsKnown) {
  EXPECT_EQ(rough_text(20ms), "0.1 s");
  EXPECT_EQ(rough_text(95'400ms), "95 s");
  EXPECT_EQ(rough_text(44min + 50s), "45 min");
  EXPECT_EQ(rough_text(2h + 27min), "2 h 30 min");
  EXPECT_EQ(rough_text(2h + 57min), "3 h");
  EXPECT_EQ(rough_text(14h + 20min), "14 h");
  EXPECT_EQ(rough_text(100h), "4 days");
}

}  // namespace
}  // namespace arena::test
