#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "engine/plugin/bot_clock.hpp"
#include "engine/plugin/data_files.hpp"

namespace arena::plugin {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

constexpr TimeLimits usual_limits{100ms, 1s, 10s};

// Stored games depend on these numbers, which are worked out by hand from the rules in
// docs/reference/how-it-works.md. A unit is 50 µs.
TEST(StoredReadings, GiveTheSameTimesInEveryRelease) {
  // Move 2 follows 20 missed units. Its third reading was at 64 units, and its sixth at 65.
  ClockSource source(usual_limits, {std::string("\x07\x14\x06\x40\x06\x01")});
  BotClock clock(source);
  std::vector<std::int64_t> shown = {clock.now(1).count()};
  while (shown.size() < 8) shown.push_back(clock.now(2).count());
  constexpr std::int64_t before = 1000 + 1'000'000;
  constexpr std::int64_t aim = before + 3'200'000 + (100'000 + 100'000) / 2;
  constexpr std::int64_t step = 3'200'000 / 3;
  // The second correction finds the clock ahead, so it waits.
  EXPECT_THAT(shown, ElementsAre(1000, before + 1000, before + 2000, aim, aim + step,
                                 aim + 2 * step, aim + 2 * step + 1, aim + 2 * step + 2));
}

TEST(StoredReadings, AnyWorkIsShownAgainAsItWasRecorded) {
  EXPECT_TRUE(rc::check([] {
    // A positive number is work before a reading, and 0 ends a move.
    const auto work =
        *rc::gen::container<std::vector<int>>(rc::gen::element(0, 1, 1, 30'000, 300'000));
    const auto play = [&](ClockSource& source, bool works) {
      BotClock clock(source);
      std::vector<Duration> shown;
      std::int64_t move = 1;
      source.start();
      for (const int steps : work) {
        for (int step = 0; works && step < steps; ++step) asm volatile("");
        if (steps > 0) shown.push_back(clock.now(move));
        if (steps > 0) continue;
        source.end_move();
        ++move;
      }
      return shown;
    };
    ClockSource live(usual_limits, {.moves = 0});
    const auto first = play(live, true);
    ClockSource again(usual_limits, {live.recorded()});
    RC_ASSERT(play(again, false) == first);
    RC_ASSERT(std::ranges::adjacent_find(first, std::greater_equal()) == first.end());
    RC_ASSERT(moves_in(live.recorded()).has_value());
  }));
}

TEST(PackedData, IsFoundAgainAndADamagedListCountsAsNone) {
  std::string file = "library";
  append_data(file, {{"a/b", "one"}, {"c", ""}, {"d", "three"}});
  const DataIndex index(file);
  EXPECT_EQ(index.library_size(), 7U);
  EXPECT_EQ(file.substr(index.find("d")->offset, index.find("d")->size), "three");
  EXPECT_TRUE(index.find("a")->is_folder);
  EXPECT_EQ(index.find("b", "a"), index.find("a/b"));
  for (const std::string path : {"../x", "/x", "a//b", "a/./b"}) {
    std::string forged;
    append_data(forged, {{path, "out"}});
    EXPECT_FALSE(DataIndex(forged).has_files()) << path;
  }
  EXPECT_FALSE(DataIndex(file.substr(9)).has_files());
}

}  // namespace
}  // namespace arena::plugin
