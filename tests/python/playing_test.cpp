// A Python bot is a bot wherever one in C is.
#include "base/words.hpp"
#include "support/python_desk.hpp"

namespace arena::test {
namespace {

using PythonBot = PythonDesk;

constexpr const char* beats_the_last_move = R"(def choose(turn):
    if turn.moves_made == 0:
        return turn.random.choice(turn.legal)
    return (turn.their_move(0) + 1) % 3
)";

TEST_F(PythonBot, PlaysTheSameGamesAsItsTwinInC) {
  write("py/twin.py", beats_the_last_move);
  write("c/twin.c", source_playing("arena_moves_made(turn) == 0 ? arena_random_below(turn, 3) : "
                                   "(arena_their_move(turn, 0) + 1) % 3"));
  const std::string rest = " markov --game rps:rounds=40 --games 12 --seed 3";
  const auto digest = json("match c/twin.c" + rest)["digest"];
  for (const char* flag : {"", " --lanes 1", " --trusted"})
    EXPECT_EQ(json("match py/twin.py" + rest + flag)["digest"], digest) << flag;
}

TEST_F(PythonBot, IsToldWhatABotInCIs) {
  write("ann.py", R"(
PARAMETERS = {"depth": 3, "whim": 0.5, "bold": True, "word": "a b"}
seen = []
def observe(turn, moves):
    seen.append(moves)
def choose(turn):
    assert turn.settings == {"depth": 4, "whim": 0.5, "bold": True, "word": "a b"}
    assert turn.game == "ipd" and turn.game_settings["payoffs"] == [5, 3, 1, 0]
    assert (turn.seats, turn.move_count, turn.legal) == (2, 2, [0, 1])
    assert (turn.move_time, turn.first_move_time, turn.game_time) == (0.1, 1, 10)
    assert 0.05 < turn.time_left() < 1
    assert turn.my_moves == [count % 2 for count in range(turn.moves_made)]
    assert turn.their_moves == [1] * turn.moves_made == [moves[1 - turn.seat] for moves in seen]
    assert turn.my_move(turn.moves_made) == turn.my_move(back=-1) == turn.move_of(7) == -1
    assert turn.cell(0, 0) == (-1, 0, "") and turn.view_bytes is None
    return turn.moves_made % 2
def finish(turn, outcome):
    assert (outcome.result, outcome.scores[turn.seat], outcome.scores[1 - turn.seat]) == (-1, 3, 18)
)");
  const auto ann =
      json("match ann.py:depth=4 fixed:move=defect --game ipd:rounds=6 --games 2")["bots"][0];
  EXPECT_EQ(ann["forfeits"], 0) << ann;
  EXPECT_THAT(refusal("check ann.py:depth=x --game ipd"), HasSubstr("depth"));
}

TEST_F(PythonBot, AContestOfThreeLanguagesVerifiesAndNotesTheVersions) {
  write("entries/ann.py", beats_the_last_move);
  write("entries/bob/bot.py", python_playing("MOVE", "from move import MOVE"));
  write("entries/bob/move.py", "MOVE = 1");
  write("entries/cem.c", rock_);
  write("entries/dee.py", python_playing("int(time.perf_counter() * 1e6) % 3", "import time"));
  write("entries/eve.py", "def choose(turn) return 0");
  configure("");
  const auto result = json("run --games 2 --out class.db");
  EXPECT_EQ(result["standings"].size(), 4U);
  EXPECT_EQ(named(result["rejected"], "eve")["verdict"], "compile-error");
  const auto versions =
      python(
          {"-c",
           "import numpy, platform; print(platform.python_version(), numpy.__version__, end='')"})
          .out;
  const auto noted = json("standings class.db")["python"];
  EXPECT_EQ(words_of(versions), (Words{noted["version"], noted["packages"]["numpy"]}));

  fs::remove_all(at("entries/bob"));
  EXPECT_EQ(json("verify class.db")["digest"], result["digest"]);
  EXPECT_EQ(json("run --games 2 --out class.db")["games_played_now"], 0);
}

TEST_F(PythonBot, ItsPrintsAreLoggedWithTheirMoves) {
  write("ann.py", python_playing("print('at', turn.moves_made, 'é') or 0"));
  EXPECT_THAT(arena("match ann.py fixed --game rps:rounds=2 --games 1 --log").out,
              testing::ContainsRegex("at 0 é[^$]*at 1 é"));
}

TEST_F(PythonBot, PlaysAPersonAndContinuesASavedGame) {
  write("ann.py", python_playing("next(moves) % 3", "import itertools\nmoves = itertools.count()"));
  auto playing = command(words_of("play rps:rounds=3 --against ./ann.py --save game.txt --json"));
  playing.input = "paper\n";
  ASSERT_EQ(run(playing).status, 0);
  playing.input = "scissors\nrock\n";
  EXPECT_EQ(Json::parse(run(playing).out)["bots"][0]["score"], 3);
}

TEST_F(PythonBot, GetsTheOrganisersFactorOnTimeAndABotInCDoesNot) {
  write("entries/ann.py", R"(import time
def choose(turn):
    assert turn.move_time == 0.2
    end = time.process_time() + 0.04 * (turn.moves_made == 1)
    while time.process_time() < end: pass
    return 0)");
  write("entries/bob.c", source_playing("arena_move_time(turn) == 10000 ? 1 : 9"));
  configure("", "[limits]\nmove_time = '10ms'\npython_time_factor = 20\n");
  EXPECT_EQ(column(json("run --games 2 --out class.db")["standings"], "forfeits"), Json({0, 0}));
  EXPECT_EQ(json("verify class.db")["verified"], true);
  write("ann.txt", arena("export class.db record ann").out);
  EXPECT_EQ(json("debug entries/ann.py ann.txt")["same_moves"], 9);
  EXPECT_THAT(refusal("run --out class.db --python-time-factor 1"),
              HasSubstr("20 times the time for Python"));
  EXPECT_THAT(refusal("run --python-time-factor 0.5"), HasSubstr("1,000"));
}

TEST_F(PythonBot, IsNotChargedForTheInterpreterOrNumPy) {
  write("ann.py",
        python_playing("int((a @ a).sum()) % 3", "import numpy\na = numpy.ones((99, 99))"));
  EXPECT_THAT(verdict("ann.py --memory 4MiB --load-time 40ms"), is_verdict("ok"));
}

// Left to itself, Python would visit the whole table within some moves. Without any full
// collection, the cycles would take more than the limit.
TEST_F(PythonBot, HasItsGarbageCollectedAsAMoveBeginsWithoutAVisitToItsWholeTable) {
  write("ann.py", R"(import gc
table = []
is_choosing = False
faults = []
def watch(phase, info):
    if phase == "start" and info["generation"] == 2:
        if is_choosing or len(gc.get_objects()) > 150_000:
            faults.append(len(table))
gc.callbacks.append(watch)
def choose(turn):
    global is_choosing
    is_choosing = True
    table.extend([] for _ in range(4_000))
    tree = []
    tree.extend([tree, bytes(100)] for _ in range(20_000))
    is_choosing = False
    assert not faults, faults
    return 0
)");
  const auto ann =
      json("match ann.py fixed --game rps:rounds=60 --games 1 --memory 96MiB")["bots"][0];
  EXPECT_EQ(ann["forfeits"], 0) << ann;
}

TEST_F(PythonBot, LoadsItsWeightsWithNumPy) {
  write("ann/bot.py",
        python_playing("int(W[2] + Z['b'][0]) - 8",
                       "import numpy\nW = numpy.load('w.npy')\nZ = numpy.load('z.npz')"));
  ASSERT_EQ(
      python({"-c", "import numpy; numpy.save('w', [1, 2, 3]); numpy.savez_compressed('z', b=[6])"},
             "ann")
          .status,
      0);
  EXPECT_EQ(json("match ann/ fixed:move=rock --game rps:rounds=5 --games 1")["bots"][0]["score"],
            5);
  fs::remove(at("ann/w.npy"));
  EXPECT_THAT(verdict("ann/"), is_verdict("crash", "It looked for \"w.npy\""));
}

TEST_F(PythonBot, ImportsFromTheOrganisersVirtualEnvironment) {
  ASSERT_EQ(python({"-m", "venv", "--without-pip", "course/my env"}).status, 0);
  const auto packages = fs::directory_iterator(at("course/my env/lib"))->path() / "site-packages";
  write(packages / "course_tools.py", "BEST = 1");
  write(packages / "course_tools-2.5.dist-info/METADATA", "");
  // The organiser's own projects are no part of the interpreter.
  write(packages / "solutions.pth", at("solutions").string());
  write("solutions/answers.py", "BEST = 1");
  write("course/entries/ann.py", python_playing("BEST", "from course_tools import BEST"));
  write("course/entries/bob.py", python_playing("BEST", "from answers import BEST"));
  write("course/arena.toml",
        "[game]\nname = 'rps'\n[bots]\nfolder = 'entries'\nhouse = ['fixed']\n[compile]\npython = "
        "'my env'\n");
  const auto result = json("run course --games 1 --out class.db");
  EXPECT_EQ(named(result["standings"], "ann")["score"], 1000);
  EXPECT_THAT(named(result["rejected"], "bob").dump(), HasSubstr("these packages: course_tools."));
  EXPECT_EQ(result["python"]["packages"], Json({{"course_tools", "2.5"}}));

  EXPECT_EQ(arena_with({"PYTHON="}, "verify class.db").status, 0);
  // A stranger's file must not choose a program to run.
  forget_games();
  EXPECT_THAT(arena_with({"PYTHON=", "PATH=/usr/bin"}, "verify class.db").err,
              HasSubstr("Set PYTHON to"));
}

TEST_F(PythonBot, WaitsWithoutAMarkWhileTheMachineHasNoPython) {
  write("entries/ann.py", python_playing("1"));
  write("entries/bob.c", paper_);
  write("roster.csv", "id,mark\nann,\nbob,\n");
  configure("\"fixed:move=rock\"");
  const auto without = arena_with({"PYTHON=/nowhere"}, "run --out class.db");
  EXPECT_EQ(without.status, 0);
  EXPECT_THAT(without.out, AllOf(HasSubstr("ann: no-compiler"), HasSubstr("The organiser should")));
  EXPECT_EQ(column(graded()["marks"], "mark"), Json({nullptr, 100}));
  json("run --out class.db");
  EXPECT_EQ(column(graded()["marks"], "mark"), Json({100, 100}));

  write("old", "#!/bin/sh\necho version 3.8.1");
  fs::permissions(at("old"), fs::perms::owner_all);
  const auto too_old = arena("check entries/ann.py --game rps --python ./old");
  EXPECT_EQ(too_old.status, 3);
  EXPECT_THAT(too_old.out, HasSubstr("3.8.1, and the arena needs CPython 3.9"));
  const auto doctor = arena_with({"CXX=/none", "RUSTC=/none"}, "doctor --python /nowhere");
  EXPECT_EQ(doctor.status, 0);
  EXPECT_THAT(doctor.out, HasSubstr("Python: missing"));
}

using PythonDebugging = PythonDesk;

TEST_F(PythonDebugging, StopsInPdbAtAMoveAndAtTheException) {
  write("ann.py", "def choose(turn):\n    left = 4 - turn.moves_made\n    return 9 // left % 3\n");
  json("check ann.py --game rps --save-record lost.txt", 1);
  const auto plain = json("debug ann.py lost.txt", 1);
  EXPECT_EQ(plain["same_moves"], 4);
  EXPECT_THAT(plain["detail"].get<std::string>(), HasSubstr("ann.py:3 in choose"));

  auto stopping = command(words_of("debug ann.py lost.txt --stop 2"));
  stopping.input = "next\np left * 100\ncontinue\np left - 77\nquit\n";
  EXPECT_THAT(run(stopping).err,
              testing::ContainsRegex("Stopped before move 2.*300.*ZeroDivisionError.*-77"));

  write("ann.py", "def choose(turn):\n    return 9 // max(4 - turn.moves_made, 1) % 3\n");
  EXPECT_EQ(json("debug ann.py lost.txt")["verdict"], "ok");
}

TEST_F(PythonDebugging, RepeatsATimedBotThatPrintsAndImports) {
  write("ann.py", R"(import time
def choose(turn):
    end, count = time.monotonic() + 0.002, 0
    while time.monotonic() < end:
        import colorsys
        count += 1
        if count % 100 == 0: print(count)
    return count % 3)");
  json("match ann.py fixed --game rps:rounds=20 --games 1 --out match.db");
  write("ann.txt", arena("export match.db record ann 1").out);
  EXPECT_EQ(json("debug ann.py ann.txt")["same_moves"], 20);
}

TEST_F(PythonDebugging, CtrlCShowsWhereAnEndlessLoopIs) {
  write("ann.py",
        "def choose(turn):\n    spins = 7\n    print('spinning')\n    while spins: pass\n");
  json("check ann.py --game rps --first-move-time 20ms --save-record lost.txt", 1);
  auto debugging = command(words_of("debug ann.py lost.txt"));
  debugging.on_terminal = true;
  Process process(debugging);
  process.read_until("spinning");
  process.type("\x03");
  process.read_until("(Pdb)");
  process.type("p spins * 6\n");
  process.read_until("42");
  process.type("quit\n");
  EXPECT_EQ(process.wait().status, 1);
}

}  // namespace
}  // namespace arena::test
