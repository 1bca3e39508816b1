// Solo play defines each result; these bots would play otherwise in a shared worker.
#include "referee/heat_plan.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

// It counts on the heap, where only a retrace can notice. The check shares a worker between 16
// games at most, so this bot passes it.
constexpr const char* crowd_counter = R"(
  static int *counter;
  __attribute__((constructor)) static void load(void) { counter = calloc(1, sizeof(int)); }
  static void create(void *self, arena_turn *turn) { ++*counter; })";

class Sharing : public Desk {
 protected:
  // Gives the solo result.
  Json expect_same_at_any_pace(const std::string& line) const {
    auto solo = json(line + " --lanes 1 --jobs 1");
    for (const char* pace : {" --jobs 1", " --jobs 3 --lanes 7"})
      EXPECT_EQ(json(line + pace), solo) << pace;
    return solo;
  }
};

TEST_F(Sharing, TheDigestIsTheSameForAnyJobsAndLanesInEveryGame) {
  for (const auto& game :
       words_of("rps:rounds=30 tictactoe:opening=2 nim connect4 ipd:noise=0.1,stop_chance=0.1")) {
    expect_same_at_any_pace("match random random --games 40 --seed 5 --game " + game);
  }
}

TEST_F(Sharing, GlobalsAndRandAreLegalAndChangeNothing) {
  for (const char* choose :
       {"static int count; return count++ / 5 % 3;",
        "static _Thread_local int count; return count++ / 5 % 3;",
        "static int *count; if (!count) count = calloc(1, 4); return (*count)++ / 5 % 3;",
        "static int late; return arena_moves_made(turn) < 28 ? 0 : late++ % 3;",
        "return rand() % 3;"}) {
    bot("bot.so", choose);
    EXPECT_THAT(verdict("bot.so"), is_verdict("ok")) << choose;
    expect_same_at_any_pace("match bot.so markov --game rps:rounds=30 --games 24 --seed 5");
  }
}

TEST_F(Sharing, OnlyABotThatCannotShareIsToldHowToGoFaster) {
  bot("bot.so", "static int games; return !arena_moves_made(turn) && ++games > 9;");
  EXPECT_THAT(verdict("bot.so"), is_verdict("ok", "For faster matches"));
  bot("bot.so", "return *counter > 1;", crowd_counter, ".create = create");
  EXPECT_THAT(verdict("bot.so"), is_verdict("ok", "For faster matches"));
  bot("bot.so", "return rand() % 3;");
  EXPECT_THAT(verdict("bot.so"), AllOf(is_verdict("ok"), Not(HasSubstr("faster"))));
}

TEST_F(Sharing, RandGivesTheCLibrarysNumbersForASeedOfTheBotsOwn) {
  std::srand(7);
  bot("bot.so", "srand(7); return rand() == " + std::to_string(std::rand()) + " ? 0 : -1;");
  EXPECT_THAT(verdict("bot.so"), is_verdict("ok"));
}

TEST_F(Sharing, RandIsSeededAnewForEachGame) {
  bot("bot.so", "return rand() % 3;");
  const auto mine = json("match bot.so fixed --game rps:rounds=1 --games 30 --seed 1")["bots"][0];
  EXPECT_THAT(column(mine["moves"], "count").get<std::vector<int>>(),
              testing::Each(testing::Gt(0)));
}

TEST_F(Sharing, AGlobalThatOnlyAFewGamesTouchChangesNothing) {
  // The check's opponents never play nine papers in a row; `weighted` here seldom does.
  bot("bot.so", R"(
    static int provoked;
    int papers = 0;
    while (arena_their_move(turn, papers) == 1) ++papers;
    if (papers == 9) provoked = 1;
    return arena_moves_made(turn) == 9 && provoked && arena_their_move(turn, 0) + arena_their_move(turn, 1) == 0;)");
  EXPECT_THAT(verdict("bot.so"), AllOf(is_verdict("ok"), Not(HasSubstr("faster"))));
  const auto solo = expect_same_at_any_pace(
      "match bot.so weighted:weights=1-3-0 --game rps:rounds=10 --games 100 --seed 1");
  EXPECT_EQ(solo["bots"][0]["moves"][1]["count"], 0);
}

TEST_F(Sharing, TheAuditCatchesABotThatPlaysOtherwiseOnlyInACrowd) {
  bot("entries/sly.so", "return *counter > 16;", crowd_counter, ".create = create");
  copy_house_bot("fixed", "entries/rock.so");
  const std::string terms = " --game rps:rounds=10 --games 20 --jobs 1 --move-time 10s";
  EXPECT_EQ(json("match entries/sly.so fixed" + terms)["bots"][0]["draws"], 20);
  const auto contest = json("run --bots entries" + terms);
  EXPECT_EQ(column(contest["standings"], "draws"), Json({20, 20}));
  EXPECT_EQ(contest["games_played_now"], 20);
}

TEST_F(Sharing, ASharedWorkerNeverConvicts) {
  bot("bot.so", "assert(*counter <= 16); return 1;", crowd_counter, ".create = create");
  EXPECT_EQ(
      json("match bot.so fixed --game rps:rounds=10 --jobs 1 --move-time 10s")["bots"][0]["wins"],
      20);
}

TEST_F(Sharing, AFaultInOneLaneCostsOnlyThatGame) {
  // The check's opponents never play nine papers in a row; `weighted` here sometimes does.
  bot("bot.so", R"(
    int papers = 0;
    while (arena_their_move(turn, papers) == 1) ++papers;
    assert(papers < 9);
    return 0;)");
  const auto solo = expect_same_at_any_pace(
      "match bot.so weighted:weights=1-9-0 --game rps:rounds=10 --games 40 --seed 1");
  EXPECT_THAT(solo["bots"][0]["forfeits"].get<int>(), AllOf(testing::Gt(0), testing::Lt(40)));
}

constexpr auto harmless = referee::Sharing::harmless;

std::size_t heat_of(std::optional<referee::Appetite> appetite) {
  const std::vector<referee::Contestant> contestants = {
      {"a", {}, appetite}, {"b", {}, referee::Appetite{.sharing = harmless}}};
  return plan_heat(contest::slots_of({{0, 1}, 0, 1000}), contestants, {}).slots.size();
}

TEST(HeatSize, IsLargeEvenWithOneGameAPair) {
  const std::vector<referee::Contestant> contestants(
      120, {"", {}, referee::Appetite{.sharing = harmless}});
  std::vector<contest::Slot> schedule;
  for (contest::EntrantId one = 0; one < 120; ++one) {
    for (auto other = one + 1; other < 120; ++other) schedule.push_back({{one, other}});
  }
  auto ordered = referee::in_heat_order(schedule);
  int heats = 0;
  for (std::span rest(ordered); !rest.empty(); ++heats) {
    rest = rest.subspan(plan_heat(rest, contestants, {}).slots.size());
  }
  EXPECT_LT(heats, 7140 / 100);
  std::ranges::sort(ordered);
  EXPECT_TRUE(ordered == schedule);
}

TEST(HeatSize, GivesSlowAndLargeBotsFewerLanes) {
  EXPECT_EQ(heat_of(referee::Appetite{1us, 1us, 1024, harmless}), 1000);
  // A third of 100 ms a move, and a third of 256 MiB.
  EXPECT_EQ(heat_of(referee::Appetite{1ms, 1ms, 1024, harmless}), 33);
  EXPECT_EQ(heat_of(referee::Appetite{1us, 1us, 10 * mebibyte, harmless}), 8);
  EXPECT_LT(heat_of(referee::Appetite{1us, 1us, 1024, referee::Sharing::unsafe}), 32);
  EXPECT_EQ(heat_of(std::nullopt), 1);
}

}  // namespace
}  // namespace arena::test
