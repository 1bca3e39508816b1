#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class Meant : public ClassDesk {
 protected:
  Json contest() const { return json("run --bots entries --game rps:rounds=5 --games 2"); }

  void backdate(const fs::path& file) const {
    fs::last_write_time(at(file), fs::file_time_type::clock::now() - std::chrono::hours(1));
  }
};

TEST_F(Meant, ALibraryThatPlaysOtherwiseThanItsSourceIsAskedAboutWhicheverIsNewer) {
  for (const std::string entry : {"ann", "bob", "cem/bot", "dov/bot"}) {
    write("entries/" + entry + ".c", paper_);
    compile("entries/" + entry + ".so", rock_);
  }
  for (const char* file : {"ann.c", "bob.so", "cem/bot.c", "dov/bot.so"})
    backdate("entries" / fs::path(file));
  write("entries/eve.c", paper_);
  write("entries/fay.c", rock_);
  const auto result = contest();
  EXPECT_THAT(column(result["standings"], "name"), ElementsAre("eve", "fay"));
  EXPECT_THAT(column(result["rejected"], "name"), ElementsAre("ann", "bob", "cem", "dov"));
  EXPECT_THAT(column(result["rejected"], "verdict"), testing::Each("ambiguous"));
  EXPECT_THAT(named(result["rejected"], "ann")["detail"].get<std::string>(),
              HasSubstr(R"(the source "ann.c" and the library "ann.so")"));
}

TEST_F(Meant, EachCommandAsksAboutAFolderWithTwoBots) {
  write("team/bot.c", source_playing("7"));
  EXPECT_THAT(verdict("./team --save-record lost.txt"), is_verdict("illegal-move"));
  compile("team/bot.so", rock_);
  for (const char* line : {"check ./team --game rps", "match ./team random --game rps",
                           "match ./team random --game rps --trusted", "play rps --against ./team",
                           "debug ./team lost.txt"}) {
    const auto finished = arena(line);
    EXPECT_EQ(finished.status, 1) << line;
    EXPECT_THAT(finished.out, HasSubstr("either could be meant")) << line;
  }
  EXPECT_EQ(gesture_of("team/bot.so"), "rock");
}

TEST_F(Meant, ALibraryThatWasBuiltFromTheSourceIsNoObstacle) {
  write("entries/ann.c", paper_);
  compile("entries/ann.so", paper_, {"-O1"});
  write("entries/bob/bot.c", rock_);
  json("build entries/bob --out entries/bob/bot.so");
  json("build entries/bob --out entries/bob.so");
  write("entries/cem/bot.c", scissors_);
  write("entries/cem/build/CMakeCache.txt", "");
  compile("entries/cem/build/bot.so", rock_);
  const auto result = contest();
  EXPECT_EQ(result["rejected"], Json::array());
  EXPECT_EQ(result["standings"].size(), 3U);
  EXPECT_EQ(gesture_of("entries/cem"), "scissors");
}

TEST_F(Meant, ALibraryThatCannotPlayLeavesTheSourceButABrokenSourceIsAskedAbout) {
  write("ann/bot.c", paper_);
  write("ann/old.so", "no library");
  compile("ann/helper.so", "int help(void) { return 1; }");
  copy_house_bot("tit-for-tat", "ann/other-game.so");
  EXPECT_EQ(gesture_of("./ann"), "paper");
  write("bob/bot.c", source_playing("nope"));
  compile("bob/bot.so", rock_);
  EXPECT_THAT(verdict("./bob"), AllOf(is_verdict("ambiguous"), HasSubstr("nope")));
}

TEST_F(Meant, AGamesFolderIsAskedAboutUnlessItsLibraryIsOfItsSource) {
  write("pig/pig.cpp", contents_of(source_dir / "examples/pig/pig.cpp"));
  json("build pig --out pig/pig.so");
  EXPECT_EQ(json("check random --game ./pig")["bots"][0]["verdict"], "ok");
  write("pig/pig.so", contents_of(shipped_dir / "games/nim.so"));
  EXPECT_THAT(refusal("check random --game ./pig"), HasSubstr("either could be meant"));
}

TEST_F(Meant, TwoEntriesOfOneNameStopNobodyElse) {
  write("entries/ann.c", paper_);
  write("entries/ann/bot.c", rock_);
  write("entries/bob.c", paper_);
  write("entries/bob/bot.c", paper_);
  copy_house_bot("random", "entries/Zoe\u0308.so");
  copy_house_bot("markov", "entries/Zo\u00EB.so");
  write("entries/cem.c", rock_);
  write("entries/cem/notes.txt", "");
  const auto result = contest();
  EXPECT_THAT(column(result["standings"], "name"), ElementsAre("bob", "cem"));
  EXPECT_THAT(column(result["rejected"], "name"), ElementsAre("Zoë", "ann"));
  EXPECT_THAT(column(result["rejected"], "verdict"), testing::Each("ambiguous"));
}

TEST_F(Meant, AHouseBotsNameThatFitsAFileOfOnesOwnIsAskedAbout) {
  write("markov/bot.c", paper_);
  write("random.c", rock_);
  write("arena.toml", "[game]\nname = \"rps\"\n[bots]\nhouse = [\"markov\", \"fixed\"]\n");
  for (const char* line : {"check markov --game rps", "match fixed markov:order=2 --game rps",
                           "play rps --against markov", "debug markov lost.txt", "run"}) {
    EXPECT_THAT(refusal(line),
                AllOf(HasSubstr("write ./markov."), HasSubstr("write arena:markov.")));
  }
  EXPECT_THAT(refusal("check random --game rps"), HasSubstr("write ./random.c."));
  EXPECT_EQ(gesture_of("./markov"), "paper");
  EXPECT_EQ(gesture_of("arena:fixed:move=scissors"), "scissors");
  EXPECT_THAT(column(json("match ./markov markov --game rps:rounds=5")["bots"], "name"),
              ElementsAre("markov", "markov#2"));
}

TEST_F(Meant, AGamesNameIsAskedAboutOnlyIfTheFileCouldBeMeant) {
  write("rps/bot.c", paper_);
  EXPECT_EQ(gesture_of("./rps"), "paper");
  EXPECT_THAT(refusal("check rps"), HasSubstr("write ./rps and add --game"));
  write("nim.cpp", contents_of(source_dir / "examples/pig/pig.cpp"));
  EXPECT_THAT(refusal("check random --game nim"), HasSubstr("write ./nim.cpp."));
  EXPECT_EQ(json("check random --game arena:nim")["bots"][0]["verdict"], "ok");
}

TEST_F(Meant, AStudentWithAHouseBotsNameIsMarkedLikeAnyOther) {
  write("entries/fixed.c", paper_);
  write("entries/ann.c", paper_);
  write("roster.csv", "id,mark\nfixed,\nann,\n");
  configure(
      "\"fixed\"",
      "[rubric]\ncheck = 40\n[[rubric.goal]]\nagainst = \"fixed\"\nwins = \"90%\"\npoints = 60\n");
  json("run --out class.db");
  EXPECT_EQ(by_id(graded()["marks"], "mark"), Json::parse(R"({"ann": 100, "fixed": 100})"));
}

TEST_F(Meant, IntakeKeepsALibraryBesideItsSourceAndADoubtLeavesTheCell) {
  compile("rock.so", rock_);
  const auto library = contents_of(at("rock.so"));
  intake({{"ann_1_10_bot.c", paper_},
          {"ann_1_11_bot.so", library},
          {"bob_2_20_bot.c", rock_},
          {"bob_2_21_bot.so", library}});
  write("roster.csv", "id,mark\n1,\n2,\n");
  configure("\"fixed\"");
  json("run --out class.db");
  const auto marks = graded()["marks"];
  EXPECT_EQ(by_id(marks, "mark")["1"], nullptr);
  EXPECT_THAT(by_id(marks, "note")["1"].dump(), HasSubstr("either could be meant"));
  EXPECT_EQ(by_id(marks, "verdict")["2"], "ok");
}

}  // namespace
}  // namespace arena::test
