// decisions.toml, repairs, penalties by the day, and extra credit.
#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class TeachersDecisions : public ClassDesk {
 protected:
  // By the default rubric, paper earns 100 and rock 40. Cem is late, and Dee hands in nothing.
  TeachersDecisions() {
    write("roster.csv", roster_);
    configure(house_);
    play();
  }

  void play() const {
    intake(
        {{"ann_1_10_bot.c", paper_}, {"bob_2_20_bot.c", rock_}, {"cem_LATE_3_30_bot.c", paper_}});
    json("run --games 4 --out class.db");
  }

  static std::string decision(const std::string& keys) { return "[[decision]]\n" + keys + "\n"; }

  Json marks_with(const std::string& decisions, const std::string& rubric = "") const {
    write("decisions.toml", decisions);
    configure(house_, "[rubric]\n" + rubric);
    return column(graded()["marks"], "mark");
  }

  std::string complaint_on(const std::string& decisions) const {
    write("decisions.toml", decisions);
    return refused_grading();
  }

  const std::string roster_ =
      "Student,ID,Bot\nAnn Arbor,1,\nBob Baker,2,\nCem Cetin,3,\nDee Dunn,4,\n";
  const std::string house_ = "\"fixed:move=rock\"";
};

TEST_F(TeachersDecisions, ChangeTheMarkAndShowInTheDetailsAndTheFeedback) {
  const auto decisions = decision("student = 1\ndeduction = 7.5\nreason = 'No report.'") +
                         decision("student = '1'\ndeduction = '10%'") +
                         decision("student = 'bob_2'\nmark = 65\nreason = '=On appeal'") +
                         decision("student = 3\nextension = '2 days'") +
                         decision("student = 4\nexcused = true");
  const Json marks = {82.5, 65, 100, nullptr};
  EXPECT_EQ(marks_with(decisions, "late_penalty = 20"), marks);
  EXPECT_THAT(contents_of(at("marks.csv")), HasSubstr("Cem Cetin,3,100\nDee Dunn,4,EX\n"));
  EXPECT_THAT(contents_of(at("marks-details.csv")),
              AllOf(HasSubstr("A deduction of 7.5 points. No report."),
                    HasSubstr("The mark is set to 65 points. =On appeal")));
  const auto grading = graded();
  EXPECT_EQ(column(grading["marks"][0]["decisions"], "kind"), Json({"deduction", "deduction"}));
  EXPECT_THAT(feedback_of(grading, "1"), AllOf(HasSubstr("17.5  Your teacher's deduction."),
                                               HasSubstr("No report."), Not(HasSubstr("appeal"))));
  EXPECT_THAT(feedback_of(grading, "2"), HasSubstr("has set the mark to 65 of 100"));
  EXPECT_THAT(feedback_of(grading, "3"), HasSubstr("An extension of 2 days."));
  EXPECT_THAT(feedback_of(grading, "4"), HasSubstr("excused"));

  // They outlast everything that the arena has written.
  for (const auto* made : {"entries", "class.db"}) fs::remove_all(at(made));
  play();
  EXPECT_EQ(column(graded()["marks"], "mark"), marks);
  EXPECT_EQ(contents_of(at("decisions.toml")), decisions);
}

TEST_F(TeachersDecisions, OneMayNameSeveralStudentsAndNoMarkFallsBelowZero) {
  EXPECT_EQ(marks_with(decision("student = [1, 2, 2]\ndeduction = 50")), Json({50, 0, 100, 0}));
  EXPECT_EQ(marks_with(decision("student = 4\nmark = '25%'")), Json({100, 40, 100, 25}));
}

TEST_F(TeachersDecisions, AStudentWhoseExtensionStillRunsGetsNoZero) {
  const auto until = [&](const std::string& year) {
    return marks_with(decision("student = 4\nextension = '" + year + "-01-01 12:00 Z'"))[3];
  };
  EXPECT_EQ(until("2099"), nullptr);
  EXPECT_EQ(until("2001"), 0);
}

TEST_F(TeachersDecisions, APenaltyByTheDayWaitsUntilTheDaysAreKnown) {
  const std::string rubric = "late_penalty = 5\nlate_penalty_per_day = '10%'";
  EXPECT_EQ(marks_with("", rubric)[2], nullptr);
  EXPECT_THAT(graded()["marks"][2]["note"].get<std::string>(), HasSubstr("days_late"));
  const auto three_days = decision("student = 3\ndays_late = 3");
  EXPECT_EQ(marks_with(three_days, rubric)[2], 100 - 5 - 30);
  EXPECT_EQ(marks_with(three_days + decision("student = 3\nextension = '36 hours'"), rubric)[2],
            100 - 5 - 20);
  EXPECT_EQ(marks_with(decision("student = 3\ndays_late = 0"), rubric)[2], 100);

  write(
      "roster.csv",
      "Student,ID,Days late,Bot\nAnn Arbor,1,0.1,\nBob Baker,2,9,\nCem Cetin,3,2,\nDee Dunn,4,,\n");
  EXPECT_EQ(marks_with("", rubric), Json({85, 0, 75, 0}));
  EXPECT_EQ(column(graded()["marks"], "days_late"), Json({1, 9, 2, 0}));
  write("roster.csv", "Student,ID,Days late,Bot\nAnn Arbor,1,soon,\n");
  EXPECT_THAT(refused_grading(), AllOf(HasSubstr("roster.csv:2"), HasSubstr("number of days")));
}

TEST_F(TeachersDecisions, ExtraCreditComesOnTopOfTheTotal) {
  const std::string goal =
      "[[rubric.goal]]\nagainst = 'fixed'\nscore = 9\npoints = 5\nextra = true";
  EXPECT_EQ(marks_with("", goal), Json({105, 40, 105, 0}));
  EXPECT_EQ(graded()["out_of"], 100);
  EXPECT_THAT(feedback_of(graded(), "2"), HasSubstr("(extra credit)"));
  EXPECT_EQ(marks_with(decision("student = 2\nmark = 105"), goal)[1], 105);
}

TEST_F(TeachersDecisions, ARepairedEntryIsShownUntilItsStudentHandsInAgain) {
  EXPECT_THAT(column(graded()["marks"], "repaired"), testing::Each(false));
  write("entries/bob_2/bot.c", paper_);
  play();
  const auto grading = graded();
  EXPECT_EQ(column(grading["marks"], "repaired"), Json({false, true, false, false}));
  EXPECT_EQ(grading["marks"][1]["mark"], 100);
  EXPECT_THAT(feedback_of(grading, "2"), HasSubstr("was repaired"));
  intake({{"bob_2_21_bot.c", scissors_}});
  json("run --games 4 --out class.db");
  EXPECT_THAT(column(graded()["marks"], "repaired"), testing::Each(false));
}

TEST_F(TeachersDecisions, AMistakeNamesItsLineAndChangesNothing) {
  graded();
  const auto before = contents_of(at("marks.csv"));
  for (const auto& [keys, words] :
       {std::pair{"student = 9\nmark = 1", "decisions.toml:1: \"9\" is no student's ID"},
        {"student = 1\nmark = 850", "more than the 100"},
        {"student = 1\nmark = '8,5'", "decisions.toml:3: mark"},
        {"student = 1\ndeduction = -5", "decisions.toml:3: deduction"},
        {"student = 1\nmrak = 1", "Did you mean \"mark\""},
        {"student = 1", "a decision has one of"},
        {"student = 1\nmark = 1\nexcused = true", "a decision has one of"},
        {"mark = 1", "names nobody"},
        {"student = 1\nexcused = false", "decides nothing"},
        {"student = 1\nextension = 'a while'", "no length of time"},
        {"student = 1\nextension = 2027-03-14", "no time of day"},
        {"student = 1\nextension = 2027-03-14T12:00:00", "no time zone"},
        {"student = 1\nextension = '2027-02-30 12:00 Z'", "no day of the calendar"},
        {"student = 1\nmark = 1\n[[decision]]\nstudent = 'ann_1'\ndeduction = 2",
         "also has `mark` at decisions.toml:1"}}) {
    EXPECT_THAT(complaint_on(decision(keys)), HasSubstr(words));
  }
  EXPECT_THAT(complaint_on("[decision]\nstudent = 1\nmark = 1"), HasSubstr("double brackets"));
  EXPECT_EQ(contents_of(at("marks.csv")), before);
}

}  // namespace
}  // namespace arena::test
