#include "base/words.hpp"
#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class Grade : public ClassDesk {
 protected:
  Grade() {
    write("roster.csv", "Student,ID,Bot\nAnn Arbor,1,\nBob Baker,2,\nCem Cetin,3,\nDee Dunn,4,\n");
  }

  // Against rock they win all, draw all and lose all; Cem is late.
  void play_three(const std::string& flags = "") const {
    intake({{"ann_1_10_bot.c", paper_},
            {"bob_2_20_bot.c", rock_},
            {"cem_LATE_3_30_bot.c", scissors_}});
    configure(rock_bot);
    json("run --games 4 --out class.db " + flags);
  }

  Json marks_by(const std::string& rubric) const {
    configure(rock_bot, rubric);
    return column(graded()["marks"], "mark");
  }

  std::string complaint_on(const std::string& rubric) const {
    configure(rock_bot, rubric);
    return refused_grading();
  }

  static constexpr const char* rock_bot = "\"fixed:move=rock\"";
};

TEST_F(Grade, TheDefaultRubricAndARubricOfOnesOwn) {
  play_three();
  EXPECT_EQ(marks_by(""), Json({100, 40, 40, 0}));
  EXPECT_EQ(marks_by("[rubric]\nlate_penalty = \"15%\""), Json({100, 40, 25, 0}));
  EXPECT_EQ(marks_by("[rubric]\ncheck = 2\nhouse = 8\nlate_penalty = 3"), Json({10, 2, 0, 0}));
  EXPECT_EQ(
      marks_by(
          "[rubric]\ncheck = 1\n[[rubric.goal]]\nagainst = \"fixed\"\nwins = \"50%\"\npoints = 10\n"
          "[[rubric.goal]]\nagainst = \"fixed:move=rock\"\nscore = 9\npoints = 100"),
      Json({111, 11, 1, 0}));
  EXPECT_EQ(marks_by("[rubric]\ncheck = 0\n[[rubric.goal]]\nagainst = \"fixed\"\nfrom = -3\n"
                     "score = 9\npoints = 8"),
            Json({8, 2, 0, 0}));
  // Ann has 36 + 36 - 36, Bob 0 - 36 + 36, Cem -36 + 36 - 36, and the house bot ties with Bob.
  EXPECT_EQ(marks_by("[rubric]\ncheck = 0\nhouse = 0\n[[rubric.goal]]\ntop = 1\npoints = "
                     "5\n[[rubric.goal]]\ntop = 2\npoints = 1\n"
                     "[[rubric.goal]]\ntop = 3\npoints = 0.5"),
            Json({6.5, 1.5, 0.5, 0}));
  EXPECT_THAT(column(graded()["marks"], "close"), testing::Each(false));
}

TEST_F(Grade, AMistakeInTheRubricIsReportedWithItsLine) {
  play_three();
  const std::string goal = "[[rubric.goal]]\npoints = 1\n";
  EXPECT_THAT(complaint_on("[rubric]\nchek = 1"),
              HasSubstr("arena.toml:8: unknown key \"chek\". Did you mean \"check\""));
  EXPECT_THAT(refusal("run --out class.db"), HasSubstr("chek"));
  EXPECT_THAT(complaint_on("[rubric]\ncheck = -1"), HasSubstr("arena.toml:8: check"));
  EXPECT_THAT(complaint_on("[rubric]\ncheck = 0\nhouse = 0"), HasSubstr("gives no points"));
  EXPECT_THAT(complaint_on(goal + "against = \"fixed\"\nwins = 0.6"), HasSubstr("\"60%\""));
  EXPECT_THAT(complaint_on(goal + "against = \"fixed\"\nwins = \"160%\""),
              HasSubstr("arena.toml:10: wins"));
  EXPECT_THAT(complaint_on(goal + "against = \"fixed\"\nscore = 1\ntop = 1"),
              HasSubstr("one of wins, score and top"));
  EXPECT_THAT(complaint_on(goal + "against = \"fixed\"\nfrom = 1\nscore = 1"),
              HasSubstr("Make it lower than the goal"));
  EXPECT_THAT(complaint_on(goal + "against = \"fixed\"\nfrom = 1\nwins = \"9%\""),
              HasSubstr("arena.toml:10: from"));
  EXPECT_THAT(complaint_on(goal + "from = 1\ntop = 3"), HasSubstr("Remove `from`"));
  EXPECT_THAT(complaint_on(goal + "score = 1"), HasSubstr("no opponent"));
  EXPECT_THAT(complaint_on(goal + "against = \"markov\"\nscore = 1"),
              HasSubstr("unknown house bot"));
  EXPECT_THAT(complaint_on(goal + "against = \"bob_2\"\nscore = 1"),
              HasSubstr("did not play as a house bot"));
}

TEST_F(Grade, TheRubricFollowsTheResultsToAnyFolder) {
  play_three();
  configure(rock_bot, "[rubric]\ncheck = 2\nhouse = 8");
  json("run --games 4 --out class.db");
  fs::create_directory(at("elsewhere"));
  const auto line =
      command(words_of("grade ../class.db --roster ../roster.csv --out marks.csv")).words;
  run({line, at("elsewhere")});
  EXPECT_THAT(contents_of(at("elsewhere/marks.csv")), HasSubstr("Bob Baker,2,2\n"));
  fs::rename(at("arena.toml"), at("moved.toml"));
  EXPECT_THAT(refused_grading(), HasSubstr("--config"));
  EXPECT_EQ(graded("--config moved.toml")["out_of"], 10);
}

TEST_F(Grade, AMarkDoesNotDependOnClassmates) {
  copy_house_bot("random", "entries/1.so");
  configure("\"random\", \"frequency\"");
  json("run --seed 5 --format gauntlet --out class.db");
  const auto alone = graded()["marks"][0];
  copy_house_bot("markov", "entries/2.so");
  fs::remove(at("class.db"));
  json("run --seed 5 --out class.db");
  EXPECT_EQ(graded()["marks"][0], alone);
  EXPECT_EQ(column(alone["house"], "name"), Json({"frequency", "random"}));
}

TEST_F(Grade, MoreGamesSettleACloseMark) {
  // In games of one round against rock, it wins 70% and loses the rest.
  write("entries/1.c", source_playing("arena_random_below(turn, 10) < 7 ? 1 : 2"));
  configure(rock_bot);
  const std::string contest = "run --seed 1 --set rounds=1 --out class.db --games ";
  json(contest + "20");
  const auto close = graded()["marks"][0];
  EXPECT_EQ(close["close"], true);
  EXPECT_GT(close["games_to_settle"], 20);
  EXPECT_THAT(arena("grade class.db --roster roster.csv --out marks.csv").out,
              HasSubstr("--games " + close["games_to_settle"].dump()));
  json(contest + "2000");
  const auto settled = graded()["marks"][0];
  EXPECT_EQ(settled["close"], false);
  // Points rise from 55% to 90% of the wins, so 70% earns 3/7 of 60.
  EXPECT_NEAR(settled["mark"].get<double>(), 65.7, 6);
}

TEST_F(Grade, WhereBothCanDoWellThePayoffCounts) {
  copy_house_bot("tit-for-tat", "entries/1.so");
  bot("entries/2.so", "return 1;");
  write("arena.toml",
        "[game]\nname = \"ipd\"\nrounds = 10\n[bots]\nfolder = \"entries\"\nhouse = [\"grudger\"]");
  json("run --games 4 --out class.db");
  // The defector wins every game, with 5 + 9.
  const auto marks = graded()["marks"];
  EXPECT_EQ(column(marks[1]["goals"], "value"), Json({14}));
  EXPECT_EQ(column(marks, "mark"), Json({100, 40, 0, 0}));
}

TEST_F(Grade, WhatIsInDoubtIsLeftToTheTeacher) {
  intake({{"ann_1_10_bot.c", paper_},
          {"bob_2_20_a.c", rock_},
          {"bob_2_21_b.c", paper_},
          {"cem_3_30_bot.zip", "damaged"},
          {"dee_4_40_bot.c", paper_}});
  write("entries/4.c", paper_);
  configure(rock_bot);
  json("run --games 4 --out class.db");
  EXPECT_EQ(column(graded()["marks"], "mark"), Json({100, nullptr, nullptr, nullptr}));
  EXPECT_THAT(contents_of(at("marks.csv")), HasSubstr("Bob Baker,2,\nCem Cetin,3,\nDee Dunn,4,\n"));
}

TEST_F(Grade, AFileThatIsNobodysIsNotForgotten) {
  intake({{"ann_1_10_bot.c", paper_},
          {"bob_2_20_bot.c", paper_},
          {"3.c", paper_},
          {"mine.c", paper_}});
  configure(rock_bot);
  json("run --games 4 --out class.db");
  EXPECT_EQ(column(graded()["marks"], "mark"), Json({100, 100, nullptr, nullptr}));
  EXPECT_THAT(arena("grade class.db --roster roster.csv --out marks.csv").err, HasSubstr("mine.c"));
}

TEST_F(Grade, AResubmissionIsNotOverlookedAndHasOneFeedback) {
  play_three();
  graded();
  intake({{"bob_2_21_bot-1.c", source_playing("2 - 1")}});
  EXPECT_THAT(arena("grade class.db --roster roster.csv --out marks.csv").err,
              HasSubstr("Run the contest again"));
  EXPECT_EQ(json("run --games 4 --out class.db")["games_played_now"], 3 * 4);
  EXPECT_EQ(graded()["marks"][1]["mark"], 100);
  EXPECT_TRUE(fs::exists(at("marks-feedback/bob_2_21_feedback.txt")));
  EXPECT_FALSE(fs::exists(at("marks-feedback/bob_2_20_feedback.txt")));
}

TEST_F(Grade, OnlyAWholeContestIsGraded) {
  play_three("--format swiss");
  EXPECT_THAT(refused_grading(), HasSubstr("--format gauntlet"));
  fs::remove(at("class.db"));
  json("run --shard 1/2 --out class.db");
  EXPECT_THAT(refused_grading(), HasSubstr("arena merge"));
  json("run --shard 2/2 --out other.db");
  fs::rename(at("class.db"), at("one.db"));
  json("merge one.db other.db --out class.db");
  EXPECT_EQ(column(graded()["marks"], "late"), Json({false, false, true, false}));
  fs::remove(at("class.db"));
  json("match random fixed --game rps --games 1 --out class.db");
  EXPECT_THAT(refused_grading(), HasSubstr("no folder of entries"));
}

TEST_F(Grade, WithoutHouseBotsEntriesMeetTheUsualOnes) {
  copy_house_bot("champion", "entries/1.so");
  copy_house_bot("random", "entries/2.so");
  write("entries/3.c", "broken");
  copy_house_bot("champion", "entries/4.so");
  json("run --bots entries --game rps:rounds=50 --seed 1 --format swiss --out class.db");
  EXPECT_THAT(arena("grade class.db --roster roster.csv --out marks.csv").err,
              HasSubstr("no house bot played"));
  const auto marks = graded()["marks"];
  EXPECT_EQ(column(marks, "mark"), Json({100, 40, 0, 100}));
  EXPECT_EQ(marks[0]["house"].size(), 5);
  EXPECT_EQ(marks[0]["house"], marks[3]["house"]);
  write("arena.toml", "[rubric]\nhouse = 0");
  EXPECT_EQ(column(graded()["marks"], "mark"), Json({40, 40, 0, 40}));
}

TEST_F(Grade, AGoalThatNobodyReachesIsNamed) {
  intake({{"ann_1_10_bot.c", rock_}, {"bob_2_20_bot.c", scissors_}});
  const std::string house = R"("fixed:move=rock", "random")";
  configure(house);
  json("run --seed 1 --out class.db");
  const auto warning_on = [&](const std::string& goal) {
    configure(house, "[[rubric.goal]]\npoints = 5\n" + goal);
    return arena("grade class.db --roster roster.csv --out marks.csv").err;
  };
  EXPECT_THAT(warning_on("against = \"random\"\nwins = \"95%\""),
              HasSubstr("arena.toml:7: this goal is out of everybody's reach"));
  EXPECT_THAT(warning_on("against = \"fixed\"\nscore = 10"),
              AllOf(HasSubstr("out of everybody's reach"), HasSubstr("best student got 0")));
  EXPECT_THAT(warning_on("against = \"fixed\"\nscore = 9"),
              AllOf(HasSubstr("no student reached"), HasSubstr("\"fixed:move=paper\" gets 9")));
  EXPECT_THAT(warning_on("against = \"fixed\"\nscore = 0"), Not(HasSubstr("reach")));
}

TEST_F(Grade, HouseBotsThatCannotSeparateGoodFromBadPlayGetAWarning) {
  play_three();
  const char* line = "grade class.db --roster roster.csv --out marks.csv";
  EXPECT_THAT(arena(line).err, HasSubstr("even \"fixed:move=paper\" gets full marks"));
  configure("\"random\"");
  json("run --seed 1 --games 100 --out other.db");
  fs::rename(at("other.db"), at("class.db"));
  EXPECT_THAT(arena(line).err, HasSubstr("may be out of everybody's reach"));
}

TEST_F(Grade, FeedbackHasTheStudentsOwnResultsAndNobodyElses) {
  intake({{"arbor_1_10_bot.c", source_playing("2", "#warning tidy up")},
          {"baker_2_20_bot.c", source_playing("7")},
          {"cetin_3_30_bot.c", source_playing("nope")},
          {"dunn_4_40_bot.c", rock_}});
  configure(rock_bot, "[tournament]\nrecord = \"none\"");
  json(words_of("run --games 4 --seed hush-hush --out class.db --bots") + Words{at("entries")});
  const auto grading = graded();
  EXPECT_THAT(feedback_of(grading, "1"),
              AllOf(HasSubstr("40 of 100"), HasSubstr("Verdict: ok"), HasSubstr("tidy up"),
                    testing::ContainsRegex("fixed:move=rock +0 +0 +4 +0 +-36"),
                    testing::ContainsRegex("Passing the check +yes +40")));
  EXPECT_THAT(feedback_of(grading, "2"), HasSubstr("Verdict: illegal-move"));
  EXPECT_THAT(feedback_of(grading, "3"),
              AllOf(HasSubstr("Verdict: compile-error"), HasSubstr("nope")));
  for (const auto& mark : grading["marks"]) {
    const auto text = feedback_of(grading, mark["id"]);
    EXPECT_THAT(text, AllOf(Not(HasSubstr("hush")), Not(HasSubstr(at("").string()))));
    for (const auto& other : grading["marks"]) {
      for (const std::string word : {other["name"], other["entry"], other["pseudonym"]}) {
        EXPECT_TRUE(other == mark || text.find(word) == text.npos) << word;
      }
    }
  }
  EXPECT_EQ(json("debug entries/arbor_1 marks-feedback/arbor_1_10_feedback.txt")["same_moves"], 9);
  EXPECT_EQ(json("debug entries/baker_2 marks-feedback/baker_2_20_feedback.txt", 1)["verdict"],
            "illegal-move");
}

using SlowGrade = Grade;

TEST_F(SlowGrade, AStarterIsKnownInAnyLanguage) {
  json("new entries/1 --game rps --lang cpp");
  json("new entries/2 --game rps --lang rust");
  json("new entries/3 --game rps --lang c");
  write("entries/4.c", contents_of(at("entries/3/bot.c")) + "int mine;\n");
  configure(rock_bot);
  json("run --games 2 --out class.db");
  EXPECT_EQ(graded()["alike"], Json::parse(R"([{"kind": "starter", "names": ["1", "2", "3"]}])"));
}

TEST_F(Grade, PseudonymsHideNamesAndTheirOrder) {
  const auto names = words_of("arbor baker cetin dunn evans fox");
  for (const auto& name : names) copy_house_bot("fixed", "entries/" + name + ".so");
  write("entries/gupta.c", "gupta's mistake");
  write("entries/haddad.zip", "x");
  configure(rock_bot);
  std::string shown;
  for (const char* line : {"run --games 2 --seed 1 --out class.db", "standings class.db",
                           "standings class.db --json", "export class.db standings"}) {
    const auto printed = arena(words_of(line) + Words{"--pseudonyms"});
    EXPECT_THAT(printed.out, HasSubstr("fixed:move=rock"));
    shown += printed.out + printed.err;
  }
  for (const auto& name : names + Words{"gupta", "haddad"})
    EXPECT_THAT(shown, Not(testing::ContainsRegex("[^-]" + name)));
  const Words tied = column(json("standings class.db --pseudonyms")["standings"], "name");
  EXPECT_TRUE(std::ranges::is_sorted(tied));
  write("roster.csv", "ID,Bot\narbor,\n");
  const std::string own = graded()["marks"][0]["pseudonym"];
  EXPECT_THAT(tied, testing::Contains(own));
  json("run --games 2 --seed 2 --out other.db");
  EXPECT_THAT(arena("standings other.db --pseudonyms").out, Not(HasSubstr(own)));
  EXPECT_THAT(refusal("export class.db games --pseudonyms"),
              HasSubstr("standings and payoffs alone"));
}

}  // namespace
}  // namespace arena::test
