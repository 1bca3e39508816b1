#include "engine/contest/meeting_tally.hpp"

#include <gtest/gtest.h>

namespace arena::test {
namespace {

using sim::Result;

// The first seat wins 3 to 1, or wins because the second forfeits.
void add_win_of_first_seat(contest::MeetingTally& meeting, std::uint32_t number,
                           bool by_forfeit = false) {
  sim::GameRecord game;
  game.scores = {3, 1};
  game.results = {Result::win, Result::loss};
  if (by_forfeit) game.faults[1] = sim::Fault();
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

TEST(MeetingTally, FindsTheFirstForfeitOrElseTheFirstLossInAnyOrder) {
  contest::MeetingTally meeting;
  for (const std::uint32_t number : {4, 2, 6}) add_win_of_first_seat(meeting, number);
  EXPECT_EQ(meeting.worst_game(0), std::nullopt);
  EXPECT_EQ(meeting.worst_game(1), 2U);
  for (const std::uint32_t number : {10, 8, 12}) add_win_of_first_seat(meeting, number, true);
  add_win_of_first_seat(meeting, 0);
  EXPECT_EQ(meeting.worst_game(1), 8U);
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
