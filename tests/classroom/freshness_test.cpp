#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class Freshness : public ClassDesk {
 protected:
  Freshness() {
    write("entries/ann.c", paper_);
    write("entries/bob/bot.c", "#include \"move.h\"\n" + source_playing("MOVE"));
    write("entries/bob/move.h", "#define MOVE 2\n");
    compile("entries/cem.so", scissors_);
    write("entries/dov.c", source_playing("nope"));
    write("teacher.c", rock_);
    write("roster.csv", "id,mark\nann,\nbob,\ncem,\ndov,\neve,\n");
    configure("\"./teacher.c\"");
  }
};

TEST_F(Freshness, NoMarksAreGivenUntilEachChangeHasPlayed) {
  json("run --out class.db");
  const auto expect_refusal = [&](const std::string& words) {
    EXPECT_THAT(refused_grading(), HasSubstr(words));
    EXPECT_FALSE(fs::exists(at("marks.csv")));
    json("run --out class.db");
    graded();
    fs::remove(at("marks.csv"));
  };
  const auto written = fs::last_write_time(at("entries/bob/move.h"));
  write("entries/bob/move.h", "#define MOVE 1\n");
  fs::last_write_time(at("entries/bob/move.h"), written);
  compile("entries/cem.so", paper_);
  write("entries/dov.c", paper_);
  expect_refusal(R"(Changed: "bob", "cem", "dov".)");
  write("entries/eve.c", paper_);
  fs::remove(at("entries/cem.so"));
  expect_refusal("Added: \"eve\".\n  Removed: \"cem\".");
  compile("entries/ann.so", rock_);
  expect_refusal(R"(Changed: "ann".)");
  write("teacher.c", scissors_);
  expect_refusal(R"(Changed: "teacher.c".)");
}

TEST_F(Freshness, SettingsThatChangedAfterTheGamesAreNamedButANewRubricIsNot) {
  json("run --out class.db");
  const auto warnings = [&] { return arena("grade class.db --roster roster.csv --out m.csv").err; };
  configure("\"./teacher.c\"", "[rubric]\ncheck = 10\n");
  EXPECT_THAT(warnings(), Not(HasSubstr("old settings")));
  configure("\"./teacher.c\", \"markov\"");
  EXPECT_THAT(warnings(), HasSubstr("old settings"));
  json("run --out class.db");
  EXPECT_THAT(warnings(), Not(HasSubstr("old settings")));
}

TEST_F(Freshness, FilesThatDoNotPlayAndNewTimesAreNoChange) {
  json("run --out class.db");
  const auto marks = by_id(graded()["marks"], "mark");
  write("entries/ann.c", paper_);
  write("entries/bob/notes.txt", "Nice work");
  write("entries/reports/ann.txt", "A report");
  EXPECT_EQ(by_id(graded()["marks"], "mark"), marks);
  fs::remove_all(at("entries"));
  EXPECT_THAT(arena("grade class.db --roster roster.csv --out marks.csv").err,
              HasSubstr("\"entries\", is gone"));
}

TEST_F(Freshness, IsCheckedForMergedAndMovedResults) {
  json("run --shard 1/1 --out shards/1.db");
  json("merge shards/1.db --out class.db");
  fs::remove_all(at("shards"));
  write("entries/ann.c", rock_);
  EXPECT_THAT(refused_grading(), HasSubstr("Changed: \"ann\""));
  fs::create_directory(at("archive"));
  fs::rename(at("class.db"), at("archive/class.db"));
  EXPECT_THAT(refusal("grade archive/class.db --roster roster.csv --out marks.csv"),
              HasSubstr("Changed: \"ann\""));
}

TEST_F(Freshness, AnEntryThatWasMendedBetweenTwoShardsIsNotMarkedAsBroken) {
  json("run --seed 1 --shard 1/2 --out 1.db");
  write("entries/dov.c", paper_);
  json("run --seed 1 --shard 2/2 --out 2.db");
  json("merge 2.db 1.db --out class.db");
  EXPECT_THAT(refused_grading(), HasSubstr("Changed: \"dov\""));
}

TEST_F(Freshness, ABegunSwissMustStartAfreshForAChangedOrMendedEntry) {
  configure("\"./teacher.c\"", "[[stage]]\nformat = 'gauntlet'\n[[stage]]\nformat = 'swiss'\n");
  json("run --out class.db");
  fs::remove(at("entries/cem.so"));
  json("run --out class.db");
  EXPECT_EQ(by_id(graded()["marks"], "verdict")["cem"], nullptr);
  write("entries/ann.c", rock_);
  write("entries/dov.c", paper_);
  json("run --out class.db");
  EXPECT_THAT(refused_grading(), AllOf(HasSubstr("Changed: \"ann\""), HasSubstr("Added: \"dov\""),
                                       HasSubstr("another --out")));
}

}  // namespace
}  // namespace arena::test
