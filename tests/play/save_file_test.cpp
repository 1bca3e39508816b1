#include <sys/resource.h>

#include "base/words.hpp"
#include "support/person.hpp"

namespace arena::test {
namespace {

class SavedPlay : public PersonAtDesk {
 protected:
  // Expects a refusal that leaves the file as it was.
  std::string refusal_with(const std::string& bytes, const std::string& line = "") const {
    write("other.txt", bytes);
    auto message = refusal("play --json --save other.txt " + line);
    EXPECT_EQ(contents_of(at("other.txt")), bytes);
    return message;
  }
};

TEST_F(SavedPlay, AGameInManySittingsIsTheGameInOne) {
  for (const std::string line : {"rps:rounds=4 --against markov", "ipd:noise=0.3 --against random",
                                 "connect4:opening=3 --against random --seat second",
                                 "rps:rounds=2 --against person --games 2"}) {
    const auto flags = line + " --seed 9";
    fs::remove(at("game.txt"));
    played(flags + " --save game.txt", "0|1|1|");
    played("--save game.txt", "");
    played(flags + " --save game.txt", "0|");
    EXPECT_EQ(played("--save game.txt", "1|0|"), played(flags, "0|1|1|0|1|0|")) << line;
  }
}

TEST_F(SavedPlay, TheBotRemembersWhatItHadLearnt) {
  // With no seed given, and from another folder.
  copy_house_bot("markov", "my bots/100% é.so");
  auto first = command({"play", "rps", "--against", "my bots/100% é.so", "--save", "game.txt"});
  first.input = repeated("r\ns\np\n", 3);
  run(first);
  const int before = played("--save game.txt", "")["bots"][1]["rounds"]["won"];
  auto next = command({"play", "--save", "../game.txt", "--json"});
  next.folder = at("my bots");
  next.input = repeated("r\ns\np\n", 2);
  EXPECT_EQ(Json::parse(run(next).out)["bots"][1]["rounds"]["won"], before + 6);
}

TEST_F(SavedPlay, AFinishedGameStaysFinishedUntilMoreAreAskedFor) {
  const auto result = played("rps:rounds=1 --against fixed --save game.txt", "p|");
  EXPECT_EQ(played("--save game.txt", "s|"), result);
  EXPECT_THAT(piped("--save game.txt", "").out, HasSubstr("--save game.txt --games 2"));
  played("--save game.txt --games 3", "s|");
  EXPECT_EQ(column(played("--save game.txt", "p|")["bots"], "wins"), Json({2, 1}));
}

// Files of this form have been saved, and must go on opening.
constexpr const char* saved_nim = R"(arena-play 1
against fixed:move=2
game nim
game_time 10s
games 1
load_time 3s
memory 256MiB
move_time 100ms
opponent fixed:move=2
rules nim:coins=9,max_take=3,misere=true
rules_version 1
seat first
seed my%20seed
set.coins 9
set.max_take 3
set.misere true
work_budget 10000
move 1 0 1
move 1 1 2
)";

TEST_F(SavedPlay, OpensHoweverAnEditorHasSavedIt) {
  const std::string plain = saved_nim;
  std::string wide = "\xFF\xFE";
  for (const char letter : plain) wide += {letter, '\0'};
  for (const auto& bytes : {plain, plain.substr(0, plain.size() - 1), wide,
                            "\xEF\xBB\xBF\n" + joined(split(plain, '\n'), " \r\n\r\n")}) {
    write("game.txt", bytes);
    EXPECT_THAT(piped("--save game.txt", "1|").out, HasSubstr("6 coins"));
    const auto result = played("--save game.txt", "2|");
    EXPECT_EQ(result["bots"][0]["wins"], 1);
    EXPECT_EQ(result["seed"], "my seed");
  }
}

TEST_F(SavedPlay, AnotherGameOrFileIsLeftAlone) {
  for (const std::string flags : {"rps", "nim --set coins=10", "--against random", "--seed 1",
                                  "--against person", "--seat second", "--work-budget 5"}) {
    EXPECT_THAT(refusal_with(saved_nim, flags), HasSubstr("it was played with the")) << flags;
  }
  for (const auto& bytes : {std::string("my essay"), contents_of(shipped_dir / "bots/fixed.so")}) {
    EXPECT_THAT(refusal_with(bytes, "rps --against random"), HasSubstr("not a game that"));
  }
  EXPECT_THAT(refusal_with("arena-play 2\n"), HasSubstr("a later release"));
  EXPECT_THAT(refusal("play rps --against random --save no/such"), HasSubstr("cannot be written"));
  EXPECT_THAT(refusal("play rps --against random --save ."), HasSubstr("cannot be written"));
  EXPECT_THAT(refusal("play rps --against random --save /dev/null"), HasSubstr("device"));
  write("huge", "");
  fs::resize_file(at("huge"), 65 << 20);
  EXPECT_THAT(refusal("play --save huge"), HasSubstr("64MiB"));
}

TEST_F(SavedPlay, ADamagedFileIsRefusedAndLeftAlone) {
  const std::string whole = saved_nim;
  EXPECT_THAT(refusal_with(whole + "move 1 0\n"), HasSubstr("other.txt:20"));
  EXPECT_THAT(refusal_with(whole + "move 1 8 1\n"), HasSubstr("other.txt:20"));
  EXPECT_THAT(refusal_with(whole + "move 1 2 1\n"), HasSubstr("not those of its game"));
  EXPECT_THAT(refusal_with(whole + "seed %4\n"), HasSubstr("other.txt:20"));
  EXPECT_THAT(refusal_with(whole + "move 1 0 4\n"), HasSubstr("an illegal move"));
  EXPECT_THAT(refusal_with(whole + "move 1 1 2\n"), HasSubstr("a move is missing"));
  EXPECT_THAT(refusal_with(whole + repeated("move 1 0 1\n", 2)), HasSubstr("a move is missing"));
  EXPECT_THAT(refusal_with(whole + repeated("move 1 0 1\nmove 1 1 2\n", 3)),
              HasSubstr("after the end"));
  EXPECT_THAT(refusal_with(whole.substr(0, 43)), HasSubstr("it has no line for"));
}

TEST_F(SavedPlay, ARebuiltBotGoesOnOnlyIfItWouldHavePlayedTheSame) {
  bot("mine.so", "assert(arena_moves_made(turn) < 2); return 0;");
  EXPECT_EQ(played("rps --against mine.so --save game.txt", "p|p|p|")["bots"][1]["forfeits"], 1);
  const auto saved = contents_of(at("game.txt"));
  bot("mine.so", "return arena_moves_made(turn);");
  EXPECT_THAT(refusal_with(saved),
              HasSubstr("at move 2 of game 1 it now chooses paper, where it played rock"));
  bot("mine.so", "abort();");
  EXPECT_THAT(refusal_with(saved), HasSubstr("failed while it went through the game so far"));
  bot("mine.so", "return 0;");
  EXPECT_EQ(played("--save game.txt", "p|")["bots"][0]["score"], 3);
}

TEST_F(SavedPlay, TheMovesOfAHouseBotThatNowPlaysOtherwiseStand) {
  write("game.txt", saved_nim + std::string("move 1 0 1\nmove 1 1 3\n"));
  const auto finished = piped("--save game.txt", "1|");
  EXPECT_THAT(finished.err, HasSubstr("does not repeat itself: at move 2"));
  EXPECT_THAT(finished.out, HasSubstr("You win"));
}

TEST_F(SavedPlay, TheFileNeverHoldsTheBotsNextMove) {
  played("rps --against random --seat second --save game.txt", "");
  EXPECT_THAT(contents_of(at("game.txt")), Not(HasSubstr("\nmove ")));
}

TEST_F(SavedPlay, AFullDiskStopsTheGameAndLeavesAFileThatOpens) {
  played("rps --against fixed --save game.txt", "p|");
  const auto room = fs::file_size(at("game.txt")) + 5;
  Process game(at_terminal("--save game.txt"));
  game.read_until("Your move");
  const rlimit size{room, room};
  ASSERT_EQ(prlimit(game.pid(), RLIMIT_FSIZE, &size, nullptr), 0);
  game.type("p\n");
  const auto finished = game.wait();
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(finished.out, HasSubstr("cannot save the last move"));
  EXPECT_EQ(played("--save game.txt", "p|")["bots"][0]["score"], 2);
}

}  // namespace
}  // namespace arena::test
