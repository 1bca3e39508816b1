// Solo play defines each result; these bots would play otherwise if their games met.
#include <sys/mman.h>

#include "engine/store/results.hpp"
#include "support/cheats.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

// The check's opponents never play nine papers in a row.
const std::string count_papers = R"(
  int papers = 0;
  while (arena_their_move(turn, papers) == 1) ++papers;)";

class Sharing : public Desk {
 protected:
  // Returns the result of solo play.
  Json expect_same_at_any_pace(const std::string& line) const {
    auto solo = json(line + " --lanes 1 --jobs 1");
    for (const char* parallelism : {" --jobs 1", " --jobs 3 --lanes 7"})
      EXPECT_EQ(json(line + parallelism), solo) << parallelism;
    return solo;
  }

  void expect_same_when_trusted_too(const std::string& line) const {
    const auto solo = expect_same_at_any_pace(line);
    EXPECT_THAT(column(solo["bots"], "forfeits"), ElementsAre(0, 0));
    for (const char* parallelism : {" --jobs 1", " --jobs 3"}) {
      const auto trusted = json(line + parallelism + " --trusted");
      EXPECT_EQ(trusted["digest"], solo["digest"]) << parallelism;
      EXPECT_EQ(trusted["bots"], solo["bots"]) << parallelism;
    }
  }

  bool can_share() const {
    const auto found = verdict("bot.so");
    EXPECT_THAT(found, is_verdict("ok"));
    return found.find("For faster matches") == std::string::npos;
  }

  referee::Sharing sharing_of(const std::string& name) const {
    const store::Results results(at("results.db"), store::Results::Access::read);
    const auto& field = results.setup().field;
    return std::ranges::find(field, name, &store::Entrant::name)->profile.value().sharing;
  }

  // Against itself, which gives its games the most ways to meet.
  void expect_own_memory_in_each_game() const {
    expect_same_when_trusted_too("match bot.so bot.so --game rps:rounds=50 --games 16 --seed 5");
  }
};

TEST_F(Sharing, TheDigestIsTheSameForAnyJobsAndLanesInEveryGame) {
  for (const auto& game :
       words_of("rps:rounds=30 tictactoe:opening=2 nim connect4 ipd:noise=0.1,stop_chance=0.1")) {
    expect_same_when_trusted_too("match random random --games 16 --seed 5 --game " + game);
  }
}

TEST_F(Sharing, EachLaneHasItsOwnHistoryWhateverTheWidthOfAMove) {
  bot("bot.so", R"(
    const int gestures = arena_legal_count(turn);
    if (arena_moves_made(turn) < 3) return arena_random_below(turn, gestures);
    return (arena_their_move(turn, 0) + 2 * arena_my_move(turn, 2) + arena_random_below(turn, 2)) % gestures;)");
  for (const std::string gestures : {"3", "255", "257"}) {
    expect_same_when_trusted_too(
        "match bot.so random --games 36 --seed 5 --game rps:rounds=16,gestures=" + gestures);
  }
}

struct Memory {
  const char* name;
  const char* choose;
  const char* before = "";
  const char* fields = "";
  bool shares = true;
};

// Each makes its moves depend on all of its game so far.
#define STIR(place)            \
  "return (" place " = " place \
  " * 31 + arena_random_below(turn, 99) + arena_their_move(turn, 0)) / 8 % 3;"

// Too many to swap, so each lane loads the library for itself.
#define FILL_PAGES                  \
  "static unsigned seen[50][1024];" \
  "for (int page = 1; page < 50; ++page) seen[0][0] += ++seen[page][0];"

#define HEAP_POINTER \
  "static unsigned *seen; __attribute__((destructor)) static void unload(void) { free(seen); }"

const std::array memories = {
    Memory{"Global", STIR("seen"), "unsigned seen = 7;"},
    Memory{"Static", "static unsigned seen;" STIR("seen")},
    Memory{"ThreadLocal", "static _Thread_local unsigned seen = 7;" STIR("seen")},
    Memory{"Heap", "if (!seen) seen = calloc(1, 4);" STIR("*seen"), HEAP_POINTER},
    Memory{"HeapFromLoading", STIR("*seen"),
           HEAP_POINTER
           "__attribute__((constructor)) static void load(void) { seen = calloc(1, 4); }"},
    Memory{"LateGlobal",
           "static unsigned seen; if (arena_moves_made(turn) < 47) return 0;" STIR("seen")},
    Memory{"PageAfterPage",
           "static unsigned seen[5][1024]; const int page = arena_random_below(turn, 1 + "
           "arena_moves_made(turn) / 10);" STIR("seen[page][9]")},
    Memory{"Rand", "return rand() % 3;"},
    Memory{"OwnSeedForRand",
           "if (!arena_moves_made(turn)) srand(arena_random_below(turn, 999));"
           "return random() % 3;"},
    Memory{"Drand48", "return (int)(drand48() * 3 + arena_random_below(turn, 2)) % 3;"},
    Memory{"Strtok",
           "static char text[] = \"0 1 2 2 1\"; const char *word = strtok(arena_moves_made(turn) ? "
           "NULL : text + 2 * arena_random_below(turn, 3), \" \"); return word ? *word - '0' : 0;"},
    Memory{"Errno", "return (errno = (errno * 31 + arena_random_below(turn, 99)) % 997) % 3;",
           "#include <errno.h>"},
    Memory{"Rounding",
           "volatile double one = 1; const int was_up = one + 1e-30 > one;"
           "fesetround(arena_random_below(turn, 2) ? FE_UPWARD : FE_TONEAREST); return was_up;",
           "#include <fenv.h>"},
#if defined(__x86_64__)
    Memory{"FlushToZero",
           "volatile float tiny = 1e-30f; const int was_on = tiny * 1e-10f == 0;"
           "_MM_SET_FLUSH_ZERO_MODE(arena_random_below(turn, 2) ? _MM_FLUSH_ZERO_ON : 0);"
           "return was_on;",
           "#include <xmmintrin.h>"},
#else
    Memory{"FlushToZero",
           "volatile float tiny = 1e-30f; const int was_on = tiny * 1e-10f == 0;"
           "_FPU_SETCW((fpu_control_t)arena_random_below(turn, 2) << 24); return was_on;",
           "#include <fpu_control.h>"},
#endif
    Memory{"HashTableOfTheCLibrary",
           "hcreate(8); ENTRY *seen = hsearch((ENTRY){\"seen\"}, ENTER);" STIR(
               "*(uintptr_t *)&seen->data"),
           "#include <search.h>", "", false},
    Memory{"Environment",
           "const int was_set = getenv(\"SEEN\") != NULL;"
           "if (arena_random_below(turn, 40) == 0) setenv(\"SEEN\", \"\", 1); return was_set;",
           "", "", false},
    Memory{"ChosenAddress",
           "unsigned *seen = (void *)0x1000000000; mmap(seen, 4096, PROT_READ | PROT_WRITE, "
           "MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);" STIR("*seen"),
           "#include <sys/mman.h>", "", false},
    Memory{"PastItsState", STIR("((unsigned *)self)[20]"), "", ".state_size = 8"},
    Memory{"PastItsGlobals", "static unsigned seen[2]; volatile int past = 40;" STIR("seen[past]"),
           "", "", false},
    Memory{"ManyGlobals", FILL_PAGES STIR("seen[0][0]")},
    Memory{"ManyGlobalsAndThreadLocal",
           "static _Thread_local unsigned own = 7;" FILL_PAGES "own += seen[0][0];" STIR("own")},
    Memory{"ManyGlobalsAndHeapFromLoading", FILL_PAGES "*kept += seen[0][0];" STIR("*kept"),
           "static unsigned *kept;"
           "__attribute__((constructor)) static void load(void) { kept = calloc(1, 4); }"
           "__attribute__((destructor)) static void unload(void) { free(kept); }"},
};

class SharingMemory : public Sharing, public testing::WithParamInterface<Memory> {};

TEST_P(SharingMemory, ChangesNothing) {
  const auto& memory = GetParam();
  bot("bot.so", memory.choose, memory.before, memory.fields);
  EXPECT_EQ(can_share(), memory.shares);
  expect_own_memory_in_each_game();
}

INSTANTIATE_TEST_SUITE_P(Kinds, SharingMemory, testing::ValuesIn(memories),
                         [](const auto& one) { return one.param.name; });

// The loader never unloads a library with such a variable in an inline function.
TEST_F(Sharing, ContainersInGlobalsAndInlineFunctionsChangeNothing) {
  compile_cpp("bot.so", R"(
    #include <arena/bot.h>
    #include <vector>
    std::vector<int> counts(3);
    inline std::vector<int>& seen() { static std::vector<int> moves; return moves; }
    static arena_move choose(void*, arena_turn* turn) {
      thread_local std::vector<int> mine{1};
      seen().push_back(arena_random_below(turn, 3));
      mine.push_back(++counts[seen().back()] + seen()[seen().size() / 2] + mine[mine.size() / 2]);
      return mine.back() % 3;
    }
    ARENA_BOT(.games = "rps", .choose = choose))");
  EXPECT_TRUE(can_share());
  expect_own_memory_in_each_game();
}

// Raspberry Pi OS has no addresses beyond these.
TEST_F(Sharing, WorksWithin39BitsOfAddresses) {
  bot("bot.so", "char local; assert(table && (uintptr_t)&local >> 39 == 0); return ++*table % 3;",
      "static int *table;"
      "__attribute__((constructor)) static void load(void) { table = calloc(1, sizeof *table); }");
  auto check = command(words_of("check bot.so --game rps:rounds=10"));
  check.before_exec = [] {
    make_fail(SCMP_SYS(mmap), ENOMEM,
              {{0, SCMP_CMP_GE, 1ULL << 39, 0},
               {3, SCMP_CMP_MASKED_EQ, MAP_FIXED_NOREPLACE, MAP_FIXED_NOREPLACE}});
  };
  EXPECT_THAT(run(check).out, AllOf(HasSubstr("bot: ok"), Not(HasSubstr("For faster matches"))));
}

TEST_F(Sharing, EachGameHasItsOwnSettingsOfTheStandardStreams) {
  compile_cpp("bot.so", R"(
    #include <arena/bot.h>
    #include <iostream>
    static const auto as_loaded = std::cerr.precision(9);
    static arena_move choose(void*, arena_turn* turn) {
      if (arena_random_below(turn, 9) == 0) std::cout << std::hex;
      const auto digits = std::cerr.precision(std::cerr.precision() + arena_random_below(turn, 2));
      return (as_loaded + digits + ((std::cout.flags() & std::ios::hex) != 0)) % 3;
    }
    ARENA_BOT(.games = "rps", .choose = choose))");
  EXPECT_TRUE(can_share());
  expect_own_memory_in_each_game();
}

// No test game reaches the call, so no sample could show what it does.
TEST_F(Sharing, AnImportThatIsNotKnownToBeHarmlessIsEnoughToPlaySolo) {
  for (const std::string statement :
       {"hcreate(8)", "setlocale(LC_ALL, \"C\")", "signal(SIGINT, SIG_IGN)", "fopen(self, self)",
        "ungetc(1, stdout)", "gmtime(self)", "pthread_getspecific(0)", "dlsym(0, \"a\")"}) {
    bot("bot.so", count_papers + "return papers == 9 && " + statement + ";",
        "#include <dlfcn.h>\n#include <locale.h>\n#include <pthread.h>\n#include <search.h>\n"
        "#include <signal.h>");
    EXPECT_THAT(verdict("bot.so --game rps:rounds=100"),
                is_verdict("ok", "cannot share a process, because it uses " +
                                     statement.substr(0, statement.find('('))));
  }
}

TEST_F(Sharing, EveryHouseBotMayShare) {
  for (const auto& file : fs::directory_iterator(shipped_dir / "bots")) {
    EXPECT_EQ(plugin::Snapshot(file).imports().stateful_import, std::nullopt) << file;
  }
}

TEST_F(Sharing, StoredGamesThatShouldNotHaveSharedArePlayedAgainOnce) {
  bot("entries/ann.so", count_papers + "return papers == 9 && hcreate(8);", "#include <search.h>");
  copy_house_bot("fixed", "entries/bob.so");
  copy_house_bot("random", "entries/cy.so");
  const std::string contest = "run --bots entries --out results.db --game rps:rounds=5 --games 4";
  const auto digest = json(contest)["digest"];
  {
    store::Results results(at("results.db"), store::Results::Access::write);
    auto setup = results.setup();
    setup.field.at(0).profile.value().sharing = referee::Sharing::harmless;
    results.set_setup(setup, {});
  }
  EXPECT_EQ(arena("verify results.db").status, 0);
  const auto resumed = json(contest);
  EXPECT_EQ(resumed["games_played_now"], 2 * 4);
  EXPECT_EQ(resumed["digest"], digest);
  EXPECT_EQ(json(contest)["games_played_now"], 0);
}

using SlowSharing = Sharing;

TEST_F(SlowSharing, TheStartersMayShare) {
  for (const std::string language : {"c", "cpp", "rust"}) {
    json("new " + language + " --lang " + language);
    json("build ./" + language + " --out bot.so");
    EXPECT_TRUE(can_share()) << language;
  }
}

TEST_F(SlowSharing, ABotThatUsesContainersStringsAndStreamsMayShare) {
  compile_cpp("bot.so", R"(
    #include <arena/bot.h>
    #include <cmath>
    #include <iomanip>
    #include <iostream>
    #include <list>
    #include <map>
    #include <sstream>
    #include <unordered_map>
    static arena_move choose(void*, arena_turn*) {
      std::stringstream text;
      text << std::setw(3) << std::exp(std::list<int>{1, 2}.size());
      std::map<std::string, int> ordered{{text.str(), std::stoi(text.str())}};
      std::unordered_map<std::string, int> hashed(ordered.begin(), ordered.end());
      std::cout << hashed.at(text.str()) << std::endl;
      return 0;
    }
    ARENA_BOT(.games = "rps", .choose = choose))");
  EXPECT_TRUE(can_share());
}

TEST_F(SlowSharing, ABotWithItsOwnCopyOfTheCppLibraryUsesIt) {
  compile_cpp("bot.so", R"(
    #include <arena/bot.h>
    #include <sstream>
    static arena_move choose(void*, arena_turn*) {
      std::ostringstream text;
      text << 42;
      return text.str() == "42" ? 0 : -1;
    }
    ARENA_BOT(.games = "rps", .choose = choose))",
              {"-static-libstdc++"});
  EXPECT_THAT(verdict("bot.so"), is_verdict("ok"));
}

TEST_F(Sharing, MemoryThatOtherLanesHaveTakenChangesNothing) {
  bot("bot.so", count_papers + "return papers == 9 && malloc(150 << 20) == NULL;");
  const auto solo = expect_same_at_any_pace(
      "match bot.so weighted:weights=1-9-0 --game rps:rounds=10 --games 60 --seed 1");
  EXPECT_EQ(solo["bots"][0]["moves"][1]["count"], 0);
}

TEST_F(Sharing, TheCheckFindsLanesThatMeetOutsideOfVariables) {
  bot("bot.so", "return *counter > 1;", crowd_counter, ".create = create");
  EXPECT_FALSE(can_share());
}

// The first number of the GNU C library's sequence for that seed.
TEST_F(Sharing, RandGivesTheCLibrarysNumbersForASeedOfTheBotsOwn) {
  bot("bot.so", "srand(7); return rand() == 1045618677 ? 0 : -1;");
  EXPECT_THAT(verdict("bot.so"), is_verdict("ok"));
}

TEST_F(Sharing, RandIsSeededAnewForEachGame) {
  bot("bot.so", "return rand() % 3;");
  const auto mine = json("match bot.so fixed --game rps:rounds=1 --games 30 --seed 1")["bots"][0];
  EXPECT_THAT(column(mine["moves"], "count").get<std::vector<int>>(),
              testing::Each(testing::Gt(0)));
}

TEST_F(SlowSharing, MemoryThatOnlyAFewGamesTouchChangesNothing) {
  // The second kind is too much to swap, which the check cannot know.
  for (const std::string pages : {"1", "50"}) {
    bot("bot.so", count_papers + R"(
      static int provoked[PAGES][1024];
      for (int page = 0; page < PAGES && papers == 9; ++page) provoked[page][0] = 1;
      return arena_moves_made(turn) == 9 && provoked[0][0] && arena_their_move(turn, 0) + arena_their_move(turn, 1) == 0;)",
        "#define PAGES " + pages);
    EXPECT_TRUE(can_share());
    const auto solo = expect_same_at_any_pace(
        "match bot.so weighted:weights=1-3-0 --game rps:rounds=10 --games 100 --seed 1");
    EXPECT_EQ(solo["bots"][0]["moves"][1]["count"], 0);
  }
}

TEST_F(Sharing, TheRetraceCatchesABotThatPoolsWhatItLearnsOnlyAfterTheCheck) {
  // In a shared worker it counts the rocks in all lanes. Once it has seen more than one game could
  // show it, it plays paper. Alone it never does.
  bot("entries/sly.so", R"(
    counter[1] += arena_their_move(turn, 0) == 0;
    return *counter > 16 && counter[1] > 10;)",
      crowd_counter, ".create = create");
  copy_house_bot("fixed", "entries/rock.so");
  EXPECT_THAT(verdict("entries/sly.so"), AllOf(is_verdict("ok"), Not(HasSubstr("faster"))));
  const std::string terms = " --game rps:rounds=10 --games 20 --jobs 1 --move-time 10s";
  EXPECT_EQ(json("match entries/sly.so fixed" + terms)["bots"][0]["draws"], 20);
  const auto contest = json("run --bots entries --out results.db" + terms);
  EXPECT_EQ(column(contest["standings"], "draws"), Json({20, 20}));
  EXPECT_EQ(contest["games_played_now"], 20);
  EXPECT_EQ(sharing_of("sly"), referee::Sharing::caught);
  EXPECT_EQ(sharing_of("rock"), referee::Sharing::harmless);

  // Here it has had no chance to cheat, so `verify` must not take its shared games for the truth.
  json("run --bots entries --out solo.db --lanes 1" + terms);
  EXPECT_EQ(json("verify solo.db --jobs 1")["verified"], true);
}

TEST_F(Sharing, ABotWithALargeTableGetsACopyOfItsLibraryForEachLane) {
  bot("entries/large.so", FILL_PAGES STIR("seen[0][0]"));
  bot("entries/small.so", STIR("seen"), "unsigned seen = 7;");
  const std::string run = "run --bots entries --game rps:rounds=50 --games 100 --seed 1 --out ";
  EXPECT_EQ(json(run + "results.db")["digest"], json(run + "solo.db --lanes 1")["digest"]);
  EXPECT_EQ(sharing_of("large"), referee::Sharing::by_copies);
  EXPECT_EQ(sharing_of("small"), referee::Sharing::harmless);
}

TEST_F(Sharing, AFaultInASharedWorkerNeverCounts) {
  bot("bot.so", "assert(*counter <= 16); return 1;", crowd_counter, ".create = create");
  EXPECT_EQ(
      json("match bot.so fixed --game rps:rounds=10 --jobs 1 --move-time 10s")["bots"][0]["wins"],
      20);
}

TEST_F(Sharing, AFaultInOneLaneCostsOnlyThatGame) {
  const std::string match =
      "match bot.so weighted:weights=1-9-0 --game rps:rounds=10 --games 40 --seed 1";
  // Where the others fail, this one plays its only scissors.
  bot("bot.so", count_papers + "return papers < 9 ? 0 : 2;");
  const auto provoked = json(match)["bots"][0]["moves"][2]["count"].get<int>();
  EXPECT_THAT(provoked, AllOf(testing::Gt(0), testing::Lt(40)));
  for (const char* fault : {"assert(papers < 9);", "if (papers == 9) return 3;"}) {
    bot("bot.so", count_papers + fault + "return 0;");
    EXPECT_EQ(expect_same_at_any_pace(match)["bots"][0]["forfeits"], provoked) << fault;
  }
}

}  // namespace
}  // namespace arena::test
