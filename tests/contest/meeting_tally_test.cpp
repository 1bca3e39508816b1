#include "engine/contest/meeting_tally.hpp"

#include <gtest/gtest.h>

namespace arena::test {
namespace {

using sim::Result;

// The first seat wins 3 to 1.
void add_win_of_first_seat(contest::MeetingTally& meeting, std::uint32_t number) {
  sim::GameRecord game;
  game.scores = {3, 1};
  game.results = {Result::win, Result::loss};
  meeting.add({{4, 9}, number}, game);
}

TEST(MeetingTally, CreditsEachGameToWhoeverHadTheSeat) {
  contest::MeetingTally meeting;
  for (const std::uint32_t number : {0, 1, 2}) add_win_of_first_seat(meeting, number);
  EXPECT_EQ(meeting.games(), 3);
  EXPECT_EQ(meeting.tally(0).wins, 2);
  EXPECT_EQ(meeting.tally(0).score, 7);
  EXPECT_EQ(meeting.tally(1).wins, 1);
  EXPECT_EQ(meeting.tally(1).score, 5);
  EXPECT_EQ(meeting.tally_in_seat(1, 1).losses, 2);
  EXPECT_EQ(meeting.squared_scores(0, 0), 18);
  EXPECT_TRUE(meeting.only_repeats());
}

TEST(WorstGame, IsTheFirstForfeitOrElseTheFirstLossInAnyOrder) {
  contest::WorstGame worst;
  const auto offer = [&](std::initializer_list<std::uint32_t> numbers,
                         const contest::Tally& tally) {
    for (const auto number : numbers) worst.offer({{4, 9}, number}, tally);
  };
  offer({1, 3}, {.wins = 1});
  EXPECT_FALSE(worst.slot());
  offer({4, 2, 6}, {.losses = 1});
  EXPECT_EQ(worst.slot()->number, 2U);
  offer({10, 8, 12}, {.losses = 1, .forfeits = 1});
  offer({0}, {.losses = 1});
  EXPECT_EQ(worst.slot()->number, 8U);
}

TEST(ScheduledMatch, IsCutIntoPartsThatHoldTheSameGames) {
  const auto match = contest::match_of({4, 9}, 0, 5, 9);
  const auto slots = [](std::initializer_list<std::uint32_t> numbers) {
    std::vector<contest::Slot> found;
    for (const auto number : numbers) found.push_back({{4, 9}, number});
    return found;
  };
  EXPECT_TRUE(slots_of(match.part(0, 4)) == slots({0, 1, 2, 3}));
  EXPECT_TRUE(slots_of(match.part(2, 5)) == slots({2, 3, 5}));
  EXPECT_TRUE(slots_of(match.part(4, 5)) == slots({5}));
}

}  // namespace
}  // namespace arena::test
