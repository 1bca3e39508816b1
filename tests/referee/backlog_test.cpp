#include "engine/referee/backlog.hpp"

#include "support/desk.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;
using referee::Profile;

constexpr auto harmless = referee::Sharing::harmless;
constexpr referee::HeatRoom large_room{.games = 100'000};
const referee::Contestant trivial_bot = {"", {}, Profile{.sharing = harmless}};

referee::Backlog match_of(std::optional<Profile> profile) {
  const std::vector<referee::Contestant> contestants = {{"", {}, profile}, trivial_bot};
  return {contest::slots_of({{0, 1}, 0, 1000}), contestants, {}, large_room};
}

std::size_t first_heat_of(std::optional<Profile> profile) {
  return match_of(profile).take().slots.size();
}

TEST(Backlog, HandsOutEachGameOnceInLargeHeatsEvenWithOneGameAPair) {
  const std::vector contestants(120, trivial_bot);
  std::vector<contest::Slot> schedule;
  for (contest::EntrantId one = 0; one < 120; ++one) {
    for (auto other = one + 1; other < 120; ++other) schedule.push_back({{one, other}});
  }
  referee::Backlog backlog(schedule, contestants, {}, large_room);
  std::vector<contest::Slot> dealt;
  int heats = 0;
  for (auto heat = backlog.take(); !heat.slots.empty(); heat = backlog.take(), ++heats) {
    dealt.insert(dealt.end(), heat.slots.begin(), heat.slots.end());
    EXPECT_LE(heat.shared_lanes.size(), 64);
  }
  EXPECT_LT(heats, 7140 / 400);
  std::ranges::sort(dealt);
  EXPECT_TRUE(dealt == schedule);
}

TEST(Backlog, GivesNoWorkerTwoGamesOfOneDealInAGameWithSecrets) {
  const std::vector contestants(3, trivial_bot);
  referee::Backlog backlog(contest::slots_of({{0, 1, 2}, 0, 300}), contestants, {},
                           {.games = 100'000, .keeps_deals_apart = true});
  std::vector<std::size_t> sizes;
  for (auto heat = backlog.take(); !heat.slots.empty(); heat = backlog.take()) {
    std::set<std::int64_t> deals;
    for (const auto& slot : heat.slots) EXPECT_TRUE(deals.insert(slot.deal()).second);
    sizes.push_back(heat.slots.size());
  }
  EXPECT_THAT(sizes, ElementsAre(100, 100, 100));
}

TEST(Backlog, HandsOutNoMoreGamesThanFitIntoTheTimeGiven) {
  EXPECT_EQ(match_of(Profile{2ms, 1us, 1024, 1024, harmless}).take(100ms).slots.size(), 50);
}

TEST(Backlog, GivesSlowAndLargeBotsFewerLanes) {
  EXPECT_EQ(first_heat_of(Profile{1us, 1us, 1024, 1024, harmless}), 1000);
  // A third of 100 ms a move, and a third of what is left of 256 MiB.
  EXPECT_EQ(first_heat_of(Profile{1ms, 1ms, 1024, 1024, harmless}), 33);
  EXPECT_EQ(first_heat_of(Profile{1us, 1us, 16 * mebibyte, 10 * mebibyte, harmless}), 8);
  EXPECT_LT(first_heat_of(Profile{1us, 1us, 1024, 1024, referee::Sharing::unsafe}), 32);
  EXPECT_EQ(first_heat_of(std::nullopt), 1);
}

TEST(Backlog, CountsTheRetracesAgainstTheRoomForWorkers) {
  const std::vector contestants(2, trivial_bot);
  const auto heat_with = [&](int workers) {
    return referee::Backlog(contest::slots_of({{0, 1}, 0, 10}), contestants, {}, {10, workers})
        .take();
  };
  EXPECT_EQ(heat_with(4).slots.size(), 10);
  EXPECT_EQ(heat_with(3).slots.size(), 1);
}

TEST(Backlog, AfterAFailurePlaysTheSuspectAloneAndTheRestInSmallerHeats) {
  auto backlog = match_of(trivial_bot.profile);
  const auto failed = backlog.take();
  backlog.learn_from(failed, {.games = {},
                              .failed_sharing = {0},
                              .suspects = {failed.slots.front()},
                              .undecided = {failed.slots.begin() + 1, failed.slots.end()},
                              .timed_out = {},
                              .caught_sharing = {}});
  const auto alone = backlog.take();
  EXPECT_TRUE(alone.slots == std::vector{failed.slots.front()});
  EXPECT_THAT(alone.shared_lanes, IsEmpty());
  EXPECT_EQ(backlog.take().slots.size(), 500);
  EXPECT_EQ(backlog.take().slots.size(), 499);
  EXPECT_TRUE(backlog.take().slots.empty());
}

}  // namespace
}  // namespace arena::test
