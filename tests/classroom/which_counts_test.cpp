// Which of a student's submissions counts.
#include "support/class_desk.hpp"

namespace arena::test {
namespace {

// Against rock, paper earns 100, and the others 40.
class WhichCounts : public ClassDesk {
 protected:
  WhichCounts() { write("roster.csv", "Student,ID,Bot\nAnn Arbor,1,\nBob Baker,2,\n"); }

  void choose(const std::string& policy, const std::string& more = "") const {
    configure("\"fixed:move=rock\"", "[rubric]\ncounts = '" + policy + "'\n" + more);
  }

  Json marks() const {
    json("run --games 4 --out class.db");
    return column(graded()["marks"], "mark");
  }

  // Canvas keeps a student's earlier files in the download.
  const std::vector<Packed> both_ = {{"ann_1_10_bot.c", rock_},
                                     {"ann_LATE_1_11_bot-1.c", paper_},
                                     {"bob_2_20_bot.c", paper_},
                                     {"bob_LATE_2_21_bot-1.c", scissors_}};
};

TEST_F(WhichCounts, TheLastTheLastOnTimeOrTheBest) {
  for (const auto& [policy, expected] : {std::pair{"last", Json({90, 30})},
                                         {"last-on-time", Json({40, 100})},
                                         {"best", Json({90, 100})},
                                         {"last", Json({90, 30})}}) {
    choose(policy, "late_penalty = 10");
    intake(both_);
    EXPECT_EQ(marks(), expected) << policy;
  }
}

TEST_F(WhichCounts, TheBestIsJudgedAfterItsPenalty) {
  choose("best", "late_penalty = 70");
  intake(both_);
  EXPECT_EQ(marks(), Json({40, 100}));
  EXPECT_THAT(feedback_of(graded(), "1"), HasSubstr("An earlier submission counts"));
}

TEST_F(WhichCounts, ABotFromAnEarlierDownloadStillCounts) {
  choose("last");
  intake({{"ann_1_10_bot.c", paper_}, {"bob_2_20_bot.c", rock_}});
  const std::vector<Packed> later = {{"ann_1_11_bot.c", "does not compile"},
                                     {"bob_LATE_2_21_bot.c", paper_}};
  choose("best");
  intake(later);
  EXPECT_EQ(marks(), Json({100, 100}));
  choose("last-on-time");
  intake(later);
  EXPECT_EQ(marks(), Json({0, 40}));
  EXPECT_THAT(column(graded()["marks"], "repaired"), testing::Each(false));
}

TEST_F(WhichCounts, GradeWaitsForAnIntakeThatKnowsOfAnExtension) {
  choose("last-on-time");
  intake(both_);
  EXPECT_EQ(marks(), Json({40, 100}));
  write("decisions.toml", "[[decision]]\nstudent = 1\nextension = '1 day'");
  EXPECT_THAT(refused_grading(), HasSubstr("Run intake and the contest again"));
  intake(both_);
  EXPECT_EQ(marks(), Json({100, 100}));
}

TEST_F(WhichCounts, WithNothingOnTimeAndNoPenaltyTheTeacherDecides) {
  choose("last-on-time");
  intake({{"ann_LATE_1_10_bot.c", paper_}, {"bob_2_20_bot.c", paper_}});
  EXPECT_EQ(marks(), Json({nullptr, 100}));
}

TEST_F(WhichCounts, AnUnknownPolicyIsRefusedBeforeAnythingIsWritten) {
  choose("latest");
  write("class.zip", packed(".zip", both_));
  EXPECT_THAT(refusal("intake class.zip --into entries"),
              AllOf(HasSubstr("arena.toml:8"), HasSubstr("\"last\"")));
  EXPECT_FALSE(fs::exists(at("entries")));
}

}  // namespace
}  // namespace arena::test
