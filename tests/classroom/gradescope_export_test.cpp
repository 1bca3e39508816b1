// The export has the layout and the keys that Gradescope's help pages describe. Everybody in it is
// made up.
#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class GradescopeExport : public ClassDesk {
 protected:
  GradescopeExport() {
    write("roster.csv",
          "First Name,Last Name,SID,Email,Bot\nAnn,Arbor,0101,ann@made-up.invalid,\n"
          "Bob,Baker,0102,bob@made-up.invalid,\nCem,Çetin,0103,cem@made-up.invalid,\n"
          "Dee,Dunn,0104,dee@made-up.invalid,\nEve,Evans,0105,eve@made-up.invalid,\n");
    set_rubric("deadline = '2027-03-14 23:59 -07:00'\nlate_penalty_per_day = 10");
  }

  void set_rubric(const std::string& keys) const {
    configure("\"fixed:move=rock\"", "[rubric]\n" + keys);
  }

  static std::string person(const std::string& name, const std::string& id) {
    return fmt::format("  - :name: {}\n    :sid: {}\n    :email: {}@made-up.invalid\n", name, id,
                       lower_case(name.substr(0, 3)));
  }

  // The history has other people and other times, which must not be taken.
  static std::string submission(int number, const std::string& people, const std::string& time) {
    return fmt::format(
        "submission_{}:\n  :submitters:\n{}  :created_at: &{} 2027-03-{}.861687000 Z\n"
        "  :score: 2.0\n  :status: processed\n  :results:\n    output: |-\n      :sid: '0105'\n"
        "  :history:\n  - :id: 7\n    :created_at: 2027-03-01 08:00:00.000000000 Z\n"
        "    :submitters:\n    - :name: Eve Evans\n      :sid: '0105'\n",
        number, people, number, time);
  }

  static std::vector<Packed> export_of(const std::string& metadata, std::vector<Packed> files) {
    files.push_back({"submission_metadata.yml", metadata});
    for (auto& file : files) file.path.insert(0, "assignment_5150_export/");
    return files;
  }

  Json marks() const {
    json("run --games 4 --out class.db");
    return graded()["marks"];
  }

  std::string complaint_on(const std::string& metadata) const {
    write("class.zip", packed(".zip", export_of(metadata, files_)));
    return refusal("intake class.zip --into entries --roster roster.csv");
  }

  const std::string ann_ = person("Ann Arbor", "'0101'");
  const std::string bob_ = person("Bob Baker", "'0102'");
  // The deadline ends at 06:59:59 UTC. Dee has no ID in Gradescope.
  const std::string metadata_ =
      "---\n" + submission(11, ann_, "15 06:59:59") +
      submission(12, person("Cem Çetin", "'0103'") + bob_, "15 07:00:00") +
      submission(13, person("Dee Dunn", ""), "16 07:00:00");
  const std::vector<Packed> files_ = {{"submission_11/bot.c", paper_},
                                      {"submission_12/project/bot.c", paper_},
                                      {"submission_12/submission_metadata.yml", "a student's file"},
                                      {"submission_13/bot.c", rock_}};
};

TEST_F(GradescopeExport, GivesPartnersOneEntryAndCountsTheDaysLate) {
  const auto taken = intake(export_of(metadata_, files_), "--roster roster.csv");
  EXPECT_EQ(taken["system"], "gradescope");
  EXPECT_EQ(column(taken["entries"], "late"), Json({false, true, true}));
  EXPECT_THAT(taken["entries"][1]["members"],
              ElementsAre("bob@made-up.invalid", "cem@made-up.invalid"));
  EXPECT_EQ(column(taken["problems"], "kind"), Json({"nothing-handed-in"}));
  const auto all = marks();
  EXPECT_EQ(column(all, "mark"), Json({100, 90, 90, 20, 0}));
  EXPECT_EQ(column(all, "days_late"), Json({0, 1, 1, 2, 0}));
  EXPECT_THAT(column(intake(export_of(metadata_, files_))["entries"], "change"),
              testing::Each("unchanged"));

  // One partner's extension is for their shared bot.
  write("decisions.toml", "[[decision]]\nstudent = 'cem@made-up.invalid'\nextension = '1 hour'");
  EXPECT_EQ(column(graded()["marks"], "mark"), Json({100, 100, 100, 20, 0}));
}

TEST_F(GradescopeExport, WorksUnpackedAndWithoutARoster) {
  for (const auto& file : export_of(metadata_, files_)) write("download/" + file.path, file.bytes);
  EXPECT_EQ(json("intake download/assignment_5150_export --into entries")["entries"].size(), 3U);
  EXPECT_EQ(column(marks(), "mark"), Json({100, 90, 90, 20, 0}));
}

TEST_F(GradescopeExport, AStudentWhoJoinsAGroupLeavesTheirOwnEntry) {
  intake(export_of(submission(1, ann_, "10 10:00:00") + submission(2, bob_, "10 10:00:00"),
                   {{"submission_1/bot.c", rock_}, {"submission_2/bot.c", scissors_}}),
         "--roster roster.csv");
  const auto taken =
      intake(export_of(submission(3, ann_ + bob_, "11 10:00:00"), {{"submission_3/bot.c", paper_}}),
             "--roster roster.csv");
  EXPECT_EQ(column(taken["entries"], "id"), Json({"0101, 0102"}));
  EXPECT_EQ(column(marks(), "mark"), Json({100, 100, 0, 0, 0}));
}

TEST_F(GradescopeExport, ALatePenaltyNeedsADeadlineOrGradescopesOwnLateness) {
  set_rubric("late_penalty_per_day = 10");
  intake(export_of(metadata_, files_));
  json("run --games 4 --out class.db");
  EXPECT_THAT(refused_grading(), HasSubstr("Add a deadline"));
  write("roster.csv",
        "Name,SID,Email,Total Score,Max Points,Status,Lateness (H:M:S)\n"
        "Ann Arbor,0101,ann@made-up.invalid,,50,Graded,00:00:00\n"
        "Dee Dunn,,dee@made-up.invalid,,50,Graded,24:00:01\n");
  EXPECT_EQ(column(graded("--id-column Email --column 4")["marks"], "mark"), Json({50, 10}));
}

TEST_F(GradescopeExport, DamagedMetadataNamesItsCauseAndChangesNothing) {
  EXPECT_THAT(complaint_on(metadata_ + "  broken: [\n"),
              AllOf(HasSubstr("submission_metadata.yml:"), HasSubstr("damaged")));
  EXPECT_THAT(complaint_on(submission(11, ann_, "15 06:59:59")),
              HasSubstr("does not say who handed in \"submission_12\""));
  EXPECT_THAT(complaint_on(submission(11, ann_, "99 06:59:59")), HasSubstr("is no time"));
  EXPECT_THAT(complaint_on(std::string(100'000, '[')), HasSubstr("damaged"));
  EXPECT_FALSE(fs::exists(at("entries")));
}

}  // namespace
}  // namespace arena::test
