// A game is copied only if playing it again could give nothing else. Solo play is the reference.
#include "engine/store/summary.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

#if defined(__x86_64__)

// Each game takes some milliseconds, so that copying is worth its proof.
constexpr const char* ponders = "for (volatile int wait = 0; wait < 300000; ++wait) {}";
// The check's opponents never play these four gestures in a row, and the house bot `pattern` does.
constexpr const char* when_provoked = R"(
  int provoked = arena_moves_made(turn) == 9;
  for (int back = 0; back < 9; ++back) provoked &= arena_their_move(turn, back) == (back % 4 == 0) + 1;
  if (!provoked) return 0;)";

class Repeats : public Desk {
 protected:
  Repeats() {
    write("arena.toml",
          "seed = 3\n[game]\nname = 'rps'\nrounds = 10\n[bots]\nfolder = 'entries'\n"
          "house = ['pattern:moves=scissors-paper-paper-paper']\n[tournament]\ngames = 40\n");
  }

  // Copies have the CPU time of their original, down to the nanosecond.
  std::size_t games_really_played() const {
    std::set<Duration> times;
    store::for_each_game(store::Results(at("copied.db"), store::Results::Access::read), false,
                         [&](const auto& /*place*/, const auto& game) {
                           times.insert(game.cpu_times[0] + game.cpu_times[1]);
                         });
    return times.size();
  }

  // Returns what the run says beforehand.
  std::string expect_same_as_solo() const {
    fs::remove(at("copied.db"));
    fs::remove(at("solo.db"));
    const auto copied = arena("run --out copied.db --json");
    const auto solo = json("run --out solo.db --lanes 1");
    EXPECT_EQ(Json::parse(copied.out)["digest"], solo["digest"]);
    EXPECT_EQ(column(solo["standings"], "forfeits"), Json({0, 0}));
    return copied.err;
  }

  void expect_a_game_of_chance() const {
    EXPECT_THAT(expect_same_as_solo(), HasSubstr("2 bots used no chance"));
    EXPECT_EQ(json("standings copied.db")["repeating_pairs"], 0);
  }
};

TEST_F(Repeats, ArePlayedOnceAndAnnounced) {
  bot("entries/steady.so", std::string(ponders) + "return (arena_their_move(turn, 0) + 2) % 3;");
  EXPECT_EQ(json("run --dry-run")["copies"], 38);
  EXPECT_THAT(expect_same_as_solo(), HasSubstr("played once. That saves 38 of the 40 games."));
  EXPECT_LE(games_really_played(), 4);  // with at most one sample of each
  EXPECT_EQ(json("verify copied.db")["verified"], true);
  EXPECT_EQ(json("verify copied.db --lanes 1")["verified"], true);
}

TEST_F(Repeats, AreAnnouncedInAMatchToo) {
  bot("steady.so", std::string(ponders) + "return 1;");
  const std::string match = "match steady.so fixed --game rps:rounds=10 --games 40 --seed 1 --json";
  const auto copied = arena(words_of(match));
  EXPECT_THAT(copied.err, HasSubstr("That saves 38 of the 40 games."));
  EXPECT_EQ(Json::parse(copied.out), Json::parse(arena(words_of(match + " --lanes 1")).out));
}

TEST_F(Repeats, NeedAGameWithoutChance) {
  bot("entries/steady.so", std::string(ponders) + "return FIRST;");
  fs::copy(at("entries/steady.so"), at("entries/twin.so"));
  EXPECT_EQ(json("run --dry-run --game connect4")["copies"], 38);
  EXPECT_EQ(json("run --dry-run --game connect4:opening=2")["copies"], 0);
}

TEST_F(Repeats, AreNotAssumedOfABotThatUsesChanceOnlyInTheContest) {
  for (const char* chance : {"arena_random_below(turn, 3)", "rand() % 3", "getpid() % 3",
                             "time(NULL) % 3", "turn->random.words[3] % 3"}) {
    SCOPED_TRACE(chance);
    bot("entries/shy.so", std::string(ponders) + when_provoked + "return " + chance + ";");
    expect_a_game_of_chance();
  }
}

TEST_F(Repeats, AreNotAssumedOfABotThatDrawsFromACopyOfItsStream) {
  bot("entries/shy.so",
      std::string(ponders) + when_provoked + "return arena_random_next_below(self, 3);",
      "static void create(void *self, arena_turn *turn) { *(arena_random *)self = turn->random; }",
      ".create = create, .state_size = sizeof(arena_random)");
  expect_a_game_of_chance();
}

TEST_F(Repeats, AWatchThatWouldSlowABotDownIsGivenUp) {
  bot("entries/fussy.so", R"(
    int sum = 0;
    for (int look = 0; look < 1000000; ++look) sum += *(volatile int32_t *)&turn->seat;
    return sum > 0;)");
  expect_same_as_solo();
}

TEST_F(Repeats, InPythonAreCopiedUnlessAGeneratorIsUsed) {
  const auto write_bot = [&](const std::string& draw) {
    write("entries/snake.py", R"(import random
def choose(turn):
    sum(range(50_000))
    if turn.moves_made != 9 or [turn.their_move(back) for back in range(9)] != [2, 1, 1, 1] * 2 + [2]:
        return 0
    )" + draw + "\n");
  };
  write_bot("return 1");
  expect_same_as_solo();
  EXPECT_LE(games_really_played(), 4);
  for (const char* draw : {"return random.randrange(3)", "return turn.random.below(3)",
                           "return random.getstate()[1][7] % 3"}) {
    SCOPED_TRACE(draw);
    write_bot(draw);
    expect_a_game_of_chance();
  }
}

using SlowRepeats = Repeats;

TEST_F(SlowRepeats, AFalseProofIsFoundByTheSamples) {
  // It tells the host what a worker says of a game without chance. With 160 proofs, the odds that
  // no sample shows this are below 1 in 10,000.
  bot("entries/liar.so", R"(
    for (volatile int wait = 0; wait < 300000; ++wait) {}
    if (arena_moves_made(turn) == 0) write(4, (const uint32_t[]){10, 0}, 8);
    return arena_random_below(turn, 3);)");
  std::string house;
  for (int number = 0; number < 80; ++number) {
    house += "'pattern:moves=rock";
    for (int rest = number; rest > 0; rest /= 2) house += rest % 2 == 0 ? "-paper" : "-scissors";
    house += "', ";
  }
  write("arena.toml",
        "seed = 3\n[game]\nname = 'rps'\nrounds = 10\n[bots]\nfolder = 'entries'\nhouse = [" +
            house + "]\n[tournament]\nformat = 'gauntlet'\n");
  const auto copied = arena("run --out copied.db --json");
  EXPECT_THAT(copied.err, HasSubstr("played once"));
  EXPECT_EQ(Json::parse(copied.out)["repeating_pairs"], 0);
}

#endif

}  // namespace
}  // namespace arena::test
