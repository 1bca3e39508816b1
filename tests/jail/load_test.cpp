// An overrun that other programs may have caused convicts nobody.
#include <fmt/core.h>

#include <deque>
#include <sstream>
#include <thread>

#include "engine/jail/jailed_player.hpp"
#include "engine/jail/machine_load.hpp"
#include "engine/jail/second_try.hpp"
#include "support/scripted.hpp"
#include "support/source_desk.hpp"
#include "support/zoo.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

// A line of /proc/stat after its core's name, for a second in which the bot used 100 ticks.
constexpr const char* idle_core = "0 0 0 100 0 0 0 0 0 0";
constexpr const char* busy_core = "90 0 10 0 0 0 0 0 0 0";

bool is_quiet_with(const Words& cores, const std::vector<jail::CoreGroup>& groups = {{0}},
                   Duration own = 1s) {
  std::stringstream before;
  std::stringstream after("cpu  1 2 3 4 5 6 7 8 9 10\n",
                          std::ios::in | std::ios::out | std::ios::ate);
  for (std::size_t core = 0; core < cores.size(); ++core) {
    before << "cpu" << core << " 0 0 0 0 0 0 0 0 0 0\n";
    after << "cpu" << core << " " << cores[core] << "\n";
  }
  after << "intr 99999 0 0\n";
  return jail::was_quiet(jail::read_core_times(before), jail::read_core_times(after), own, groups);
}

TEST(MachineLoad, CountsWhatOthersUseAtAnyPriorityAndWhatOtherVirtualMachinesTake) {
  EXPECT_TRUE(is_quiet_with({busy_core, idle_core}));
  EXPECT_TRUE(is_quiet_with({busy_core, "10 0 5 45 40 0 0 0 0 0"}));
  EXPECT_FALSE(is_quiet_with({busy_core, busy_core}));
  EXPECT_FALSE(is_quiet_with({busy_core, "0 100 0 0 0 0 0 0 0 0"}));
  EXPECT_FALSE(is_quiet_with({"100 0 0 0 0 0 0 40 0 0", idle_core}));
}

TEST(MachineLoad, AllowsALargeMachineSomeWorkButNotNearTheBot) {
  const auto with_busy = [](std::ptrdiff_t count) {
    Words cores(64, idle_core);
    std::fill_n(cores.begin(), count, busy_core);
    return cores;
  };
  EXPECT_TRUE(is_quiet_with(with_busy(5)));
  EXPECT_FALSE(is_quiet_with(with_busy(12)));
  EXPECT_FALSE(is_quiet_with(with_busy(2), {{0}, {0, 1}}));
}

TEST(MachineLoad, IsNotHiddenByAQuotaThatHoldsEverybodyBack) {
  const char* throttled = "20 0 0 80 0 0 0 0 0 0";
  EXPECT_TRUE(is_quiet_with({throttled, idle_core}, {{0}}, 200ms));
  EXPECT_FALSE(is_quiet_with({throttled, throttled}, {{0}}, 200ms));
}

TEST(MachineLoad, IsNotQuietIfItCannotBeMeasured) {
  EXPECT_FALSE(is_quiet_with({}));
  EXPECT_FALSE(is_quiet_with({"0 0 0 0 0 0 0 0 0 0", "0 0 0 0 0 0 0 0 0 0"}));
}

class Overrun : public SourceDesk {
 protected:
  // It thinks for that long in each of its first moves.
  void thinking_bot(const fs::path& library, int milliseconds, int moves = 1) const {
    bot(library, fmt::format("const clock_t end = clock() + {} * 1000;"
                             "while (arena_moves_made(turn) < {} && clock() < end) "
                             "for (volatile int n = 0; n < 10000; ++n) {{}} return 0;",
                             milliseconds, moves));
  }

  static contest::Limits for_each_move(Duration time) {
    return {.move_time = time, .chosen_first_move_time = time};
  }

  // A game of bot.so, while another program really runs on its core.
  sim::GameRecord play_beside_a_busy_program(const contest::Limits& limits) const {
    sim::GameRecord record;
    run_jobs(1, [&](const std::stop_token& /*stop*/) {
      const Process busy({{"sh", "-c", "while :; do :; done"}});
      const jail::Jail jail(shipped_dir / "arena-worker");
      jail::Launcher launcher(jail);
      const auto rules = rules_of("rps");
      const auto attempt = [&] {
        jail::JailedPlayer player(launcher, {std::make_shared<plugin::Snapshot>(at("bot.so")), {}},
                                  *rules, limits, jail::Role::solo);
        Scripted opponent(any_legal_move);
        return play("rps", player, opponent);
      };
      record = jail::with_second_try(attempt, std::mem_fn(&sim::GameRecord::has_timeout));
    });
    return record;
  }
};

TEST_F(Overrun, ThatLoadCanExplainIsUndecidedBesideABusyProgram) {
  thinking_bot("bot.so", 150);
  EXPECT_THROW(play_beside_a_busy_program(for_each_move(100ms)), jail::Undecided);
  thinking_bot("bot.so", 10, 20);
  EXPECT_THROW(play_beside_a_busy_program({.game_time = 100ms}), jail::Undecided);
}

TEST_F(Overrun, ThatIsTooLargeForLoadStandsBesideABusyProgram) {
  thinking_bot("bot.so", 100'000);
  EXPECT_THAT(play_beside_a_busy_program(for_each_move(20ms)).faults[0].value().detail,
              HasSubstr("20ms of CPU time allowed for its creation and first move"));
  thinking_bot("bot.so", 10, 1000);
  EXPECT_THAT(play_beside_a_busy_program({.game_time = 20ms}).faults[0].value().detail,
              HasSubstr("20ms of CPU time allowed for a game"));
}

// See made_up_load.c.
class MadeUpLoad : public Overrun {
 protected:
  void SetUp() override {
    if (std::getenv("ARENA_PROGRAM") != nullptr) GTEST_SKIP() << "a sanitizer must load first";
    compile("load.so", contents_of(source_dir / "tests/jail/made_up_load.c"));
    thinking_bot("entries/slow.so", 150);
    copy_house_bot("random", "entries/bea.so");
    copy_house_bot("markov", "entries/cem.so");
  }

  Command loaded(const std::string& line) const {
    const bool has_limits = !line.starts_with("verify");
    auto preloaded = command(words_of(line + (has_limits ? " --first-move-time 100ms" : "")));
    preloaded.words = Words{"env", "LD_PRELOAD=" + at("load.so").string()} + preloaded.words;
    return preloaded;
  }

  Json loaded_json(const std::string& line) const {
    const auto finished = run(loaded(line + " --json"));
    EXPECT_EQ(finished.status, 0) << finished.err;
    return Json::parse(finished.out);
  }

  const std::string match_ = "match entries/slow.so fixed --game rps:rounds=3 --games 2 --seed 1";
  const std::string contest_ = "run --bots entries --game rps:rounds=3 --games 2 --seed 1";
};

// They all wait at once, as each takes half a minute to give up.
TEST_F(MadeUpLoad, ThatLastsConvictsNobodyAndEachCommandSaysWhatWaitsAndGoesOnLater) {
  const auto quiet_match = loaded_json(match_ + " --out quiet.db");
  EXPECT_EQ(quiet_match["bots"][0]["forfeits"], 2);
  write("busy", "");
  const std::vector<std::pair<std::string, std::string>> commands = {
      {"check entries/slow.so entries/bea.so --game rps:rounds=3", "the check of \"slow\""},
      {contest_ + " --out cup.db", "the check of \"slow\""},
      {contest_ + " --format swiss --out swiss.db", "the check of \"slow\""},
      {match_ + " --out match.db", "2 games of \"fixed\" against \"slow\""},
      {"verify quiet.db", "game 1, game 2"}};
  std::deque<Process> waiting;
  for (const auto& [line, what] : commands) waiting.emplace_back(loaded(line));
  for (std::size_t index = 0; index < commands.size(); ++index) {
    const auto finished = waiting[index].wait();
    EXPECT_EQ(finished.status, 3) << commands[index].first;
    EXPECT_THAT(finished.err, AllOf(HasSubstr("Still waiting: " + commands[index].second),
                                    HasSubstr("run the same command again")));
    EXPECT_THAT(finished.out, index == 0 ? AllOf(HasSubstr("bea: ok"), Not(HasSubstr("slow:")))
                                         : testing::Matcher<std::string>(IsEmpty()));
  }
  const auto so_far = json("standings cup.db");
  EXPECT_EQ(so_far["games"], 2);
  EXPECT_EQ(so_far["finished"], false);
  EXPECT_THAT(so_far["rejected"], IsEmpty());
  EXPECT_EQ(json("standings swiss.db")["games"], 0);

  fs::remove(at("busy"));
  EXPECT_EQ(loaded_json(match_ + " --out match.db")["digest"], quiet_match["digest"]);
  const auto contest = loaded_json(contest_ + " --out cup.db");
  EXPECT_EQ(contest["rejected"][0]["verdict"], "timeout");
  EXPECT_EQ(contest["games_played_now"], 0);
  // A timeout that stands is not judged again.
  write("busy", "");
  EXPECT_EQ(loaded_json(contest_ + " --out cup.db")["rejected"], contest["rejected"]);
}

TEST_F(MadeUpLoad, ThatEndsLetsAWaitingRunConvictAndFinish) {
  write("busy", "");
  Process host(loaded(contest_ + " --out cup.db --json"));
  ASSERT_TRUE(eventually([&] {
    const auto standings = arena("standings cup.db --json");
    return standings.status == 0 && Json::parse(standings.out)["games"] == 2;
  }));
  fs::remove(at("busy"));
  const auto contest = Json::parse(host.wait().out);
  EXPECT_EQ(contest["rejected"][0]["verdict"], "timeout");
  EXPECT_EQ(contest["games_played_now"], 2);
}

TEST_F(MadeUpLoad, WithoutItAMoveThatIsALittleTooSlowGetsItsTimeItsLimitAndItsLine) {
  write("mine.c",
        source_playing("arena_moves_made(turn) == 2 ? think() : 0",
                       "#include <time.h>\n__attribute__((noinline)) static int think(void) {\n"
                       "  for (clock_t end = clock() + 220000; clock() < end;) for (volatile int n "
                       "= 0; n < 9999; ++n) {}\n  return 0; }"));
  EXPECT_THAT(run(loaded("check mine.c --game rps:rounds=5 --move-time 200ms")).out,
              AllOf(testing::ContainsRegex("It took 2[0-9.]+ms, which is more than the 200ms"),
                    HasSubstr("It was at mine.c:3 in think"), HasSubstr("arena_time_left(turn)")));
}

}  // namespace
}  // namespace arena::test
