// What a bot gets from the system follows from its seat's seed.
#include "support/lost_game.hpp"

namespace arena::test {
namespace {

// `member` and `global` define a generator named `dice`.
std::string bot_with_dice(const std::string& global, const std::string& member) {
  return "#include <arena/bot.hpp>\n#include <cstdio>\n#include <cstdlib>\n#include "
         "<ctime>\n#include <random>\n#include <unistd.h>\n"
         "using Dice = std::minstd_rand;\n" +
         global + "\nstruct Bot {" + member +
         " arena::Move choose(arena::Turn&) { return dice() % 3; } };\nARENA_BOT_CLASS(Bot, "
         "\"rps\")";
}

struct Seeding {
  const char* name;
  const char* seed;
  bool may_share = true;
  bool is_global = false;
};

std::ostream& operator<<(std::ostream& stream, const Seeding& seeding) {
  return stream << seeding.name;
}

class Seeds : public LostGame, public testing::WithParamInterface<Seeding> {};

TEST_P(Seeds, GiveTheSameGamesSharedSoloTrustedAndInTheDebugger) {
  const auto dice = "Dice dice = Dice(" + std::string(GetParam().seed) + ");";
  compile_cpp("mine.so", GetParam().is_global ? bot_with_dice(dice, "") : bot_with_dice("", dice));
  const auto checked = json("check mine.so --game rps:rounds=20")["bots"][0];
  EXPECT_EQ(checked["timed"], false);
  EXPECT_THAT(checked["warnings"], IsEmpty());
  EXPECT_EQ(checked.dump().find("cannot share") == std::string::npos, GetParam().may_share);

  const std::string match = "match mine.so fixed --game rps:rounds=20 --games 16 --seed ";
  const auto shared = json(match + "1");
  EXPECT_EQ(shared["repeating_pairs"], 0);
  EXPECT_EQ(json(match + "1 --lanes 1")["digest"], shared["digest"]);
  EXPECT_EQ(json(match + "1 --trusted")["digest"], shared["digest"]);
  EXPECT_NE(json(match + "2")["digest"], shared["digest"]);

  record_match("mine.so fixed --game rps:rounds=20", "mine 2");
  EXPECT_EQ(json("debug mine.so lost.txt")["same_moves"], 20);
  EXPECT_THAT(verdict("mine.so --determinism require"), is_verdict("nondeterministic"));
}

INSTANTIATE_TEST_SUITE_P(
    From, Seeds,
    testing::Values(Seeding{"Time", "time(nullptr)"}, Seeding{"Clock", "clock()"},
                    Seeding{"Chrono",
                            "std::chrono::steady_clock::now().time_since_epoch().count()"},
                    Seeding{"RandomDevice", "std::random_device()()"},
                    Seeding{"ProcessId", "getpid()"}, Seeding{"Arc4random", "arc4random()"},
                    Seeding{"DevUrandom", "getw(fopen(\"/dev/urandom\", \"rb\"))", false},
                    Seeding{"RandomDeviceInAGlobal", "std::random_device()()", false, true},
                    Seeding{"TimeInAGlobal", "time(nullptr)", false, true}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace arena::test
