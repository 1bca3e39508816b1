// One submission without a roster: `arena mark`, and the zip that runs it on Gradescope.
#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class SingleSubmission : public ClassDesk {
 protected:
  SingleSubmission() {
    configure(R"("fixed:move=rock", "fixed:move=paper")", R"([tournament]
games = 4
[rubric]
check = 10
[[rubric.goal]]
against = "fixed:move=rock"
wins = "100%"
points = 30
[[rubric.goal]]
against = "fixed:move=paper"
from = "0%"
wins = "100%"
points = 20
[[rubric.goal]]
against = "fixed:move=rock"
score = 9
points = 5
extra = true
[[rubric.goal]]
top = 1
points = 7
)");
    write("paper.c", paper_);
  }

  // The keys and values are those of Gradescope's "Autograder Specifications".
  Json for_gradescope(const std::string& submission, int status) const {
    const auto finished = arena(Words{"mark", submission, "--gradescope"});
    EXPECT_EQ(finished.status, status) << finished.err;
    auto results = Json::parse(finished.out);
    EXPECT_EQ(results["output_format"], "text");
    EXPECT_EQ(results["test_output_format"], "text");
    EXPECT_EQ(results["stdout_visibility"], "hidden");
    EXPECT_EQ(column(results["tests"], "max_score"), Json({10, 30, 20, 0}));
    return results;
  }
};

TEST_F(SingleSubmission, GetsWhatTheWholeContestGivesButForItsPlace) {
  const auto alone = json("mark paper.c");
  EXPECT_EQ(alone["mark"], 10 + 30 + 10 + 5);
  EXPECT_EQ(alone["out_of"], 60);
  EXPECT_THAT(alone["feedback"].get<std::string>(),
              HasSubstr("Another 7 points depend on your place"));
  EXPECT_FALSE(fs::exists(at("results")));
  write("entries/1.c", paper_);
  write("roster.csv", "ID,Bot\n1,\n");
  json("run --out class.db");
  const auto in_class = graded()["marks"][0];
  EXPECT_EQ(in_class["mark"], 55 + 7);
  EXPECT_EQ(in_class["house"], alone["house"]);
}

TEST_F(SingleSubmission, MayBeAnArchiveOrInPythonOrHaveNoContest) {
  write("work.zip",
        packed(".zip", {{"work/bot.py", "def choose(turn): return 2"}, {"notes.pdf", ""}}));
  EXPECT_EQ(json("mark work.zip")["mark"], 10 + 20);
  fs::remove(at("arena.toml"));
  EXPECT_EQ(json("mark paper.c --game rps:rounds=50")["mark"], 40);
  EXPECT_THAT(refusal("mark paper.c"), HasSubstr("--game"));
  EXPECT_THAT(refusal("mark gone.c --game rps"), HasSubstr("gone.c"));
}

// The default goal comes from the games of reference bots, which the cache keeps.
TEST_F(SingleSubmission, TheCacheNeverChangesTheGoal) {
  copy_house_bot("markov", "bot.so");
  std::set<Json> goals;
  const auto mark_with = [&](const std::string& own_bot, const std::string& games,
                             const std::string& flags) {
    fs::remove(at("own.so"));
    copy_house_bot(own_bot, "own.so");
    configure(R"("random", "own.so")", "[tournament]\ngames = " + games);
    const auto after_others = json("mark bot.so " + flags);
    fs::remove_all(at(".cache"));
    EXPECT_EQ(json("mark bot.so " + flags), after_others);
    goals.insert(after_others["goals"]);
  };
  mark_with("fixed", "4", "");
  mark_with("fixed", "4", "");
  mark_with("markov", "4", "");
  mark_with("markov", "6", "");
  mark_with("markov", "6", "--seed 2");
  mark_with("markov", "6", "--seed 2 --set rounds=20");
  EXPECT_EQ(goals.size(), 5U);
}

TEST_F(SingleSubmission, GradescopeGetsATestForEachGoalAndALeaderboard) {
  write("rock.c", rock_);
  const auto results = for_gradescope("rock.c", 0);
  EXPECT_EQ(results["score"], 10);
  EXPECT_EQ(column(results["tests"], "status"), Json({"passed", "failed", "failed", "failed"}));
  EXPECT_EQ(column(results["leaderboard"], "value"), Json({(0 - 9) / 2.0}));
  EXPECT_THAT(results["output"].get<std::string>(), HasSubstr("What cost the most points"));
  EXPECT_EQ(column(for_gradescope("paper.c", 0)["tests"], "score"), Json({10, 30, 10, 5}));
}

TEST_F(SingleSubmission, GradescopeGetsTheCauseOfAZero) {
  write("broken/bot.c", source_playing("missing_name"));
  write("empty/report.pdf", "%PDF");
  write("two/a.c", rock_);
  write("two/b.c", paper_);
  for (const auto& [submission, cause] :
       {std::pair{"broken", "missing_name"}, {"empty", "report.pdf"}, {"two", "two candidates"}}) {
    const auto results = for_gradescope(submission, 1);
    EXPECT_EQ(results["score"], 0);
    EXPECT_THAT(results["tests"][0]["output"].get<std::string>(),
                AllOf(HasSubstr(cause), Not(HasSubstr("/tmp"))));
    EXPECT_THAT(results["leaderboard"], IsEmpty());
  }
}

TEST_F(SingleSubmission, AMistakeInTheContestIsTheTeachersAndNoMark) {
  write("own.c", "does not compile");
  configure("\"own.c\"");
  for (const auto* line : {"mark paper.c --gradescope", "autograder --out autograder.zip"})
    EXPECT_THAT(refusal(line), HasSubstr("the house bot \"own\" was rejected"));
  EXPECT_FALSE(fs::exists(at("autograder.zip")));
}

class FeedbacksAdvice : public ClassDesk {
 protected:
  static std::size_t line_of(const std::string& words, const std::string& text) {
    EXPECT_THAT(text, HasSubstr(words));
    return std::ranges::count(text.substr(0, text.find(words)), '\n');
  }
};

TEST_F(FeedbacksAdvice, LeadsWithTheLargestLossAndANextStepAndStaysShort) {
  write(
      "arena.toml",
      "seed = 1\ngame.name = 'rps'\nbots = {folder = 'entries', house = ['random', 'beat-last']}\n"
      "rubric.late_penalty = 5");
  write("roster.csv", "Student,ID,Bot\nAnn Arbor,1,\nBob Baker,2,\n");
  intake({{"ann_LATE_1_10_bot.c", rock_}, {"bob_2_20_bot.c", "int broken = ;"}});
  json("run --out class.db");
  const auto grading = graded();
  const auto text = feedback_of(grading, "1");
  EXPECT_EQ(line_of("What cost the most points", text), 2U);
  EXPECT_EQ(line_of("  60  ", text), 3U);
  EXPECT_EQ(line_of("5  Handing in late.", text), 4U);
  EXPECT_THAT(text, AllOf(HasSubstr("the most to gain against beat-last"),
                          HasSubstr("arena match YOUR_BOT beat-last --game rps")));
  // Each game has 1,000 rounds.
  EXPECT_LT(std::ranges::count(text, '\n'), 60);
  EXPECT_LT(line_of("Mend the compiler's first error", feedback_of(grading, "2")), 8U);
}

}  // namespace
}  // namespace arena::test
