#include "base/words.hpp"
#include "support/class_desk.hpp"

namespace arena::test {
namespace {

// The people are made up. Paper earns 100, scissors 40, and null is a cell that is left.
class WhoseMark : public ClassDesk {
 protected:
  WhoseMark() {
    configure("\"fixed:move=rock\"",
              "[tournament]\nformat = \"gauntlet\"\n[rubric]\ncheck = 40\nlate_penalty = 10\n"
              "[[rubric.goal]]\nagainst = \"fixed\"\nwins = \"100%\"\npoints = 60\n");
    canvas_roster();
  }

  // For Ann, Bob, Cy and Di, with the IDs 11 to 14; and what follows their IDs.
  void canvas_roster(const std::string& heading = "Section",
                     const Words& cells = {"A", "A", "A", "A"}) const {
    write("roster.csv", "Student,ID," + heading +
                            ",Bots (77)\n    Points Possible,,,100.00\n\"Ash, Ann\",11," +
                            cells[0] + ",\n\"Birch, Bob\",12," + cells[1] + ",\n\"Cedar, Cy\",13," +
                            cells[2] + ",\n\"Dále, Di\",14," + cells[3] + ",\n");
  }

  void worksheet(const std::string& headings, const Words& rows) const {
    const Words names = {"Ann Ash", "Bob Birch", "Cy Cedar", "Di Dale"};
    auto text = headings + ",Grade,Maximum grade\n";
    for (std::size_t row = 0; row < rows.size(); ++row) {
      text += "Participant " + std::to_string(11 + row) + "," + names.at(row) + "," + rows[row] +
              ",,100.00\n";
    }
    write("roster.csv", text);
  }

  Json take(const std::vector<Packed>& members,
            const std::string& flags = "--roster roster.csv") const {
    for (const char* earlier : {"entries", "class.db"}) fs::remove_all(at(earlier));
    const auto taken = intake(members, flags);
    play();
    return taken;
  }

  void play() const { json("run --games 2 --out class.db"); }

  Json marks(const std::string& flags = "") const {
    const auto all = graded(flags)["marks"];
    for (const auto& mark : all) EXPECT_FALSE(mark["mark"].is_null() && mark["note"].is_null());
    return column(all, "mark");
  }

  std::string note_for(const std::string& id) const {
    return by_id(graded()["marks"], "note")[id].dump();
  }

  Words feedback_names(const std::string& flags = "") const {
    Words names;
    for (const auto& file : column(graded(flags)["marks"], "feedback"))
      names.push_back(fs::path(file.get<std::string>()).filename());
    return names;
  }

  static constexpr std::nullptr_t left = nullptr;
  const std::string with_groups_ = "Identifier,Full name,Status,Group";
  const std::string with_status_ = "Identifier,Full name,Status";
  const std::string submitted_ = "Submitted for grading";
  const std::string overdue_ = "No submission - Assignment is overdue by: 2 days";
  const std::string group_set_ =
      "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
      "Ann Ash,11,12,aa,A,team_12,71,\nBob Birch,12,13,bb,A,Blue Jays!,72,\n"
      "Cy Cedar,13,14,cc,A,team_12,71,\nDi Dale,14,11,dd,A,Idle,73,\n";
};

TEST_F(WhoseMark, AMoodleGroupsNumberIsNoParticipants) {
  worksheet(with_groups_, {submitted_ + ",R&D_1", submitted_ + ",R&D_1", submitted_ + ",Blue",
                           submitted_ + ",Blue"});
  const std::vector<Packed> members = {{"Ramp;D 1_13_assignsubmission_file/bot.c", paper_},
                                       {"Blue_57_assignsubmission_file/bot.c", scissors_}};
  EXPECT_EQ(column(take(members)["entries"], "members"),
            Json::parse(R"([["13", "14"], ["11", "12"]])"));
  EXPECT_EQ(marks(), Json({100, 100, 40, 40}));
  // Moodle hands a file with the group's number to every member, and ignores the others.
  EXPECT_EQ(feedback_names(),
            Words({"Ramp;D 1_13_assignsubmission_file_feedback.txt", "Bob Birch_12.txt",
                   "Blue_57_assignsubmission_file_feedback.txt", "Di Dale_14.txt"}));
  EXPECT_THAT(contents_of(at("marks-feedback/Di Dale_14.txt")),
              AllOf(HasSubstr("Cy Cedar"), HasSubstr("40 of 100"), Not(HasSubstr("Ann"))));
  take(members, "");
  EXPECT_EQ(marks(), Json({100, 100, 40, 40}));
  worksheet(with_status_, {submitted_, submitted_, submitted_, overdue_});
  EXPECT_EQ(marks(), Json({left, left, left, left}));
}

TEST_F(WhoseMark, ARegisterWithoutGroupsIsReadByTheWorksheetsGroups) {
  worksheet(with_groups_, {submitted_ + ",Red", submitted_ + ",Red", overdue_ + ",Blue"});
  write("entries/Red_13/bot.c", paper_);
  write("entries/.intake/register.json",
        R"({"format": 1, "strays": [], "system": "moodle", "students": [
            {"bot": "ab", "file_id": "", "id": "13", "late": false, "name": "Red_13"}]})");
  play();
  EXPECT_EQ(marks(), Json({100, 100, 0}));
}

TEST_F(WhoseMark, MoodlesCopiesForEachMemberAreOneEntrant) {
  worksheet(with_groups_, {submitted_ + ",Red", submitted_ + ",Red"});
  const auto taken = take({{"Red-Ann Ash_11_assignsubmission_file_/bot.c", paper_},
                           {"Red-Bob Birch_12_assignsubmission_file_/bot.c", paper_}});
  EXPECT_EQ(taken["entries"].size(), 1U);
  EXPECT_EQ(marks(), Json({100, 100}));
  EXPECT_EQ(feedback_names(), Words({"Red-Ann Ash_11_assignsubmission_file_feedback.txt",
                                     "Red-Bob Birch_12_assignsubmission_file_feedback.txt"}));
}

TEST_F(WhoseMark, TeamsThatMoodleDoesNotKnowGoByTheUploadersStatus) {
  worksheet(with_status_, {overdue_, submitted_ + " - 3 mins late", overdue_});
  write("teams.csv", "ID;Team\n11;Red\n12;Red\n13;Blue\n");
  take({{"Bob Birch_12_assignsubmission_file/bot.c", paper_}},
       "--roster roster.csv --groups teams.csv");
  EXPECT_EQ(marks(), Json({90, 90, 0}));
}

TEST_F(WhoseMark, MoodlesStatusGivesTheDaysLate) {
  worksheet(with_status_, {submitted_ + " - 5 secs late", submitted_ + " - 23 hours 59 mins late",
                           submitted_ + " - 1 day late", submitted_ + " - 2 days 3 hours late"});
  take({{"Ann Ash_11_assignsubmission_file/bot.c", paper_},
        {"Bob Birch_12_assignsubmission_file/bot.c", paper_},
        {"Cy Cedar_13_assignsubmission_file/bot.c", paper_},
        {"Di Dale_14_assignsubmission_file/bot.c", paper_}});
  EXPECT_EQ(column(graded()["marks"], "days_late"), Json({1, 1, 2, 3}));
}

TEST_F(WhoseMark, AStudentWhoIsNotInExactlyOneMoodleGroupGetsNoMark) {
  worksheet(with_groups_,
            {submitted_ + ",Red", submitted_ + ",Default group", submitted_ + ",Default group",
             overdue_ + ",\"Member of more than one group, so unable to make submissions.\""});
  take({{"Red_12_assignsubmission_file/bot.c", paper_},
        {"Default group_assignsubmission_file/bot.c", scissors_}});
  EXPECT_EQ(marks(), Json({100, left, left, left}));
  write("entries/12.c", scissors_);
  play();
  EXPECT_EQ(marks(), Json({100, 40, left, left}));
}

TEST_F(WhoseMark, CanvasTeamsComeFromItsGroupSet) {
  write("groups.csv", group_set_);
  const std::vector<Packed> members = {
      {"team_12_11_501_bot.c", source_playing("MOVE", "#include \"move.h\"")},
      {"team_12_11_502_move.h", "#define MOVE 1\n"},
      {"bluejays_LATE_12_503_bot.c", scissors_}};
  take(members, "--roster roster.csv --groups groups.csv");
  EXPECT_EQ(marks(), Json({100, 30, 100, 0}));
  EXPECT_EQ(feedback_names(), Words({"team_12_11_502_feedback.txt", "bluejays_12_503_feedback.txt",
                                     "Cedar, Cy_13.txt", "Dále, Di_14.txt"}));
  // The next download has the ID of the other member.
  const auto again = intake({{"team_12_13_510_bot.c", scissors_}}, "--roster roster.csv");
  EXPECT_EQ(by_id(again["entries"], "change"), Json({{"11, 13", "changed"}, {"12", "kept"}}));

  take(members);
  EXPECT_EQ(marks(), Json({100, 30, left, left}));
  EXPECT_THAT(note_for("13"), HasSubstr("--groups"));
  EXPECT_EQ(marks("--groups groups.csv"), Json({100, 30, 100, 0}));
  // Without a roster, the 12 was taken for the ID.
  take({members[0], members[1]}, "");
  EXPECT_EQ(marks("--groups groups.csv"), Json({left, left, left, left}));
}

TEST_F(WhoseMark, TheWrongGroupSetGivesNobodyAnothersMark) {
  write("groups.csv", group_set_);
  take({{"owls_11_501_bot.c", paper_}, {"idle_12_502_bot.c", paper_}},
       "--roster roster.csv --groups groups.csv");
  EXPECT_EQ(marks(), Json({100, left, left, left}));
  write("groups.csv", "ID,Name\n11,Ann\n");
  EXPECT_THAT(refused_grading("--groups groups.csv"), HasSubstr("no column holds the groups"));
  write("groups.csv", "Who,Team\nAnn,Red\n");
  EXPECT_THAT(refused_grading("--groups groups.csv"), HasSubstr("the columns \"ID\" and \"Team\""));
  write("groups.csv", "ID,Team\n91,Red\n");
  EXPECT_THAT(refused_grading("--groups groups.csv"), HasSubstr("no student of the roster"));
}

TEST_F(WhoseMark, AGroupColumnHoldsTeamsOnlyIfTheDownloadOrItsHeadingSaysSo) {
  canvas_roster("Group", {"Project Group 1", "project group 1", "B", "B"});
  take({{"projectgroup1_11_501_bot.c", paper_}, {"owls_14_502_bot.c", scissors_}});
  EXPECT_EQ(marks(), Json({100, 100, 40, 40}));
  take({{"ashann_11_501_bot.c", paper_}});
  EXPECT_EQ(marks(), Json({100, left, 0, 0}));
  canvas_roster("Team", {"A", "A", "B", ""});
  EXPECT_EQ(marks(), Json({100, 100, 0, left}));
  canvas_roster("Group", {"A", "A", "A", "A"});
  take({{"ashann_11_501_bot.c", paper_},
        {"birchbob_12_502_bot.c", scissors_},
        {"daledi_14_503_bot.c", paper_}});
  EXPECT_EQ(marks(), Json({100, 40, 0, 100}));
}

TEST_F(WhoseMark, MembersWhoUploadSeparatelyAreOneEntrantOrAsked) {
  canvas_roster("Team", {"Red", "Red", "Blue", "Blue"});
  const std::vector<Packed> members = {{"ashann_11_501_bot.c", paper_},
                                       {"birchbob_LATE_12_502_bot.c", paper_},
                                       {"cedarcy_13_503_bot.c", paper_},
                                       {"dáledi_LATE_14_504_bot.c", scissors_}};
  EXPECT_EQ(by_id(take(members)["problems"], "kind"), Json({{"13, 14", "two-candidates"}}));
  EXPECT_EQ(marks(), Json({100, 100, left, left}));
  fs::remove_all(at("entries/.intake/undecided/cedarcy_13/dáledi_14"));
  EXPECT_THAT(intake(members, "--roster roster.csv")["problems"], IsEmpty());
  play();
  EXPECT_EQ(marks(), Json({100, 100, 100, 100}));
  EXPECT_EQ(feedback_names()[3], "dáledi_14_504_feedback.txt");
}

TEST_F(WhoseMark, AStudentInTwoTeamsGetsNoMark) {
  canvas_roster("Team", {"Red", "Red; Blue", "Blue", "Green"});
  take({{"red_11_501_bot.c", paper_}});
  EXPECT_EQ(marks(), Json({100, left, 0, 0}));
  canvas_roster();
  take({{"11_12.c", paper_}, {"12+13.c", scissors_}});
  EXPECT_EQ(marks(), Json({100, left, 40, 0}));
}

TEST_F(WhoseMark, SeveralIdsInAPlainNameAreATeam) {
  const auto taken = take({{"team_11_12_14.c", paper_}});
  EXPECT_EQ(taken["system"], "plain");
  EXPECT_EQ(taken["entries"].size(), 1U);
  EXPECT_EQ(marks(), Json({100, 100, 0, 100}));
  take({{"12-11/bot.c", paper_}, {"13 and 14_LATE.c", scissors_}}, "");
  EXPECT_EQ(marks(), Json({100, 100, 30, 30}));
  EXPECT_THAT(contents_of(at("marks-feedback/Birch, Bob_12.txt")), HasSubstr("100 of 100"));
}

TEST_F(WhoseMark, OtherNumbersInANameMakeNoTeam) {
  write("roster.csv", "ID,Name,Bot\n2,Ann,\n1011,Bob,\n1012,Cy,\n1013,Di,\n");
  take({{"team_2_1011.c", paper_}, {"1012.c", paper_}});
  EXPECT_EQ(marks(), Json({left, left, 100, left}));
  take({{"1011_1021.c", paper_}});
  EXPECT_EQ(marks(), Json({left, 100, left, left}));
}

TEST_F(WhoseMark, ADateOrTimeInANameMakesNoTeammate) {
  write("roster.csv", "ID,Name,Bot\n1041,Ann Ash,\n1057,Bob Birch,\n2026,Cy,\n1130,Di,\n");
  take({{"1041_2026-11-30.c", paper_}, {"1057 - Nov 30, 2026 1130 AM/bot.c", scissors_}});
  EXPECT_EQ(marks(), Json({100, 40, left, left}));
  take({{"2026-11-30_1041_1057.c", paper_}, {"2026_1130.c", scissors_}});
  EXPECT_EQ(marks(), Json({100, 100, 40, 40}));
}

TEST_F(WhoseMark, APartnerWhoIsNamedOnlyWithinASubmissionGetsNoZero) {
  write("roster.csv", "ID,Name,Bot\n1041,Ann,\n1057,Bob,\n1060,Cy,\n1061,Di,\n1024,Ed,\n");
  take({{"ann_1041_501_1041_1057.c", source_playing("1", "int table[1024];")},
        {"cy_1060_502_bot.c", source_playing("2", "// By 1060 and\n// 1061")}});
  EXPECT_EQ(marks(), Json({100, left, 40, left, 0}));
  EXPECT_THAT(note_for("1057"), HasSubstr("ann_1041"));
}

TEST_F(WhoseMark, TeamsMayBeNumberedAndStudentsWhoWorkAloneAreNoTeam) {
  canvas_roster("Team", {"1", "1", "2", "2"});
  take({{"team1.c", paper_}, {"Group 02.c", scissors_}});
  EXPECT_EQ(marks(), Json({100, 100, 40, 40}));
  canvas_roster("Team", {"solo", "Solo", "TBD", "TBD"});
  take({{"11.c", paper_}, {"13.c", scissors_}});
  EXPECT_EQ(marks(), Json({100, 0, 40, 0}));
}

TEST_F(WhoseMark, AMoodleGroupMayBeCalledSolo) {
  worksheet(with_groups_, {submitted_ + ",Solo", submitted_ + ",Solo"});
  take({{"Solo_7_assignsubmission_file/bot.c", paper_}});
  EXPECT_EQ(marks(), Json({100, 100}));
}

TEST_F(WhoseMark, AnEntryThatCannotBeReadGetsNoZero) {
  write("entries/11/bot.c", paper_);
  write("entries/14/bot.c", source_playing("nope"));
  for (const char* link : {"11/notes.txt", "12.c", "13.so", "14/notes.txt"})
    fs::create_symlink(at("unplugged/drive"), at("entries") / link);
  play();
  EXPECT_EQ(marks(), Json({100, left, left, 0}));
}

TEST_F(WhoseMark, ARosterWithoutNamesKeepsEveryLoginButNoTotal) {
  write("roster.csv", "login,mark\nmoss99,\nbest,\nann7,\njo2,\nkim3,\nlee,\nTotal,\n");
  take({{"moss99_total.c", paper_}, {"best.c", scissors_}});
  EXPECT_EQ(marks(), Json({100, 40, 0, 0, 0, 0}));
  write("roster.csv", "login,mark\ns1041,\nbest,\ns1042,\ns1043,\nGesamt,\n");
  take({{"s1041.c", paper_}, {"best.c", scissors_}});
  EXPECT_EQ(marks(), Json({100, 40, 0, 0}));
  EXPECT_THAT(arena("grade class.db --roster roster.csv --out marks.csv").err,
              HasSubstr(R"("Gesamt" in line 6)"));
}

TEST_F(WhoseMark, AnEntryIsNotMarkedWhileTheBotThatReplacesItIsInDoubt) {
  take({{"11/bot.c", scissors_}, {"12/bot.c", scissors_}});
  intake({{"11/one.c", paper_}, {"11/two.c", rock_}, {"12/report.pdf", "%PDF"}},
         "--roster roster.csv");
  EXPECT_EQ(marks(), Json({left, 40, 0, 0}));
  fs::remove(at("entries/.intake/undecided/11/two.c"));
  json("intake class.zip --into entries --roster roster.csv");
  play();
  EXPECT_EQ(marks(), Json({100, 40, 0, 0}));
}

TEST_F(WhoseMark, NobodyGetsAZeroWhileASubmissionMayBeTheirs) {
  take({{"11.c", paper_}, {"mine.c", paper_}});
  EXPECT_EQ(marks(), Json({100, left, left, left}));
  intake({{"11.c", paper_}, {"12.c", paper_}, {"task.pdf", "%PDF"}}, "--roster roster.csv");
  play();
  EXPECT_EQ(marks(), Json({100, 100, 0, 0}));
  // Eve has left the course, and Bob has a second account.
  take({{"ashann_11_501_bot.c", paper_},
        {"elmeve_15_502_lab_13_1_bot.c", paper_},
        {"birchbob_99_503_bot.c", paper_}});
  EXPECT_EQ(marks(), Json({100, left, 0, 0}));
}

TEST_F(WhoseMark, AnAnonymousIdIsNoStudents) {
  take({{"anon_x7Kq2_501_bot.c", paper_}, {"anon_12_502_bot.c", paper_}}, "");
  EXPECT_EQ(marks(), Json({left, left, left, left}));
  EXPECT_THAT(note_for("12"), HasSubstr("anonymous"));
}

TEST_F(WhoseMark, ALoginNeedsNoDigit) {
  write("roster.csv",
        "identifier,github_username,name,Bot\n5011,akim,A Kim,\n5012,a-lee,A Lee,\n"
        "5013,lee,B Lee,\n5014,moss,C Moss,\n");
  const auto taken = take({{"all/duel-akim/bot.c", paper_},
                           {"all/duel-a-lee/bot.c", scissors_},
                           {"all/duel-jo-moss/bot.c", paper_}});
  EXPECT_EQ(column(taken["entries"], "id"), Json({"a-lee", "akim"}));
  EXPECT_EQ(marks(), Json({100, 40, left, left}));
}

TEST_F(WhoseMark, WorkThatIsNotFinalOrNotDueGetsNoMark) {
  const std::string late = submitted_ + " - 3 mins late";
  worksheet(
      with_status_,
      {late, "Draft (not submitted) - Assignment is overdue by: 2 days",
       "\"No submission - Extension granted until: Friday, 11 June 2027, 5:00 PM\"", overdue_});
  take({{"Ann Ash_11_assignsubmission_file/bot.c", paper_},
        {"Bob Birch_12_assignsubmission_file/bot.c", paper_}});
  EXPECT_EQ(marks(), Json({90, left, left, 0}));
  EXPECT_THAT(note_for("12"), AllOf(HasSubstr("Draft"), HasSubstr("100 of 100")));
  worksheet(with_status_, {submitted_, "Reopened", "No submission", submitted_});
  EXPECT_EQ(marks(), Json({100, left, left, left}));
  worksheet(with_status_, {late, overdue_, "No submission", overdue_});
  EXPECT_EQ(marks(), Json({90, left, left, 0}));
  worksheet(with_status_, {late, submitted_, "No submission - Not marked"});
  EXPECT_EQ(marks(), Json({90, 100, 0}));
}

TEST_F(WhoseMark, AStatusInAnotherLanguageIsNotOverlooked) {
  worksheet("ID,Vollständiger Name,Status",
            {"Zur Bewertung abgegeben", "Zur Bewertung abgegeben - 2 Stunden später",
             "Entwurf (nicht abgegeben)", "Keine Abgabe"});
  take({{"Ann Ash_11_assignsubmission_file/bot.c", paper_},
        {"Bob Birch_12_assignsubmission_file/bot.c", paper_},
        {"Cy Cedar_13_assignsubmission_file/bot.c", paper_}});
  EXPECT_EQ(marks(), Json({100, 90, left, left}));
  worksheet("Azonosító,Teljes név,Állapot,Határidő",
            {"Leadva,-", "Leadva - 2 óra késés,-", "Piszkozat,-", "Nincs,-"});
  EXPECT_EQ(marks(), Json({100, left, left, left}));
}

TEST_F(WhoseMark, AScaleOrZeroPointsGetNoNumbers) {
  take({{"11.c", paper_}});
  for (const char* roster : {"Student,ID,Bots (77)\nPoints Possible,,0.00\nAnn,11,\nBob,12,\n",
                             "Identifier,Grade,Scale\nParticipant 11,,\"Fail\nPass\"\nParticipant "
                             "12,,\"Fail\nPass\"\n"}) {
    write("roster.csv", roster);
    EXPECT_THAT(arena("grade class.db --roster roster.csv --out marks.csv").err,
                HasSubstr("every cell is left"));
    EXPECT_EQ(contents_of(at("marks.csv")), roster);
    EXPECT_THAT(note_for("11"), HasSubstr("100 of 100"));
  }
}

TEST_F(WhoseMark, EveryRenamingByCanvasIsUndone) {
  const std::string uuid = "-aaaaaaaa-bbbb-4ccc-8ddd-eeeeeeeeeeee";
  const auto including = [](const std::string& name) {
    return source_playing("MOVE", "#include \"" + name + "\"");
  };
  const std::string header = "#define MOVE 1\n";
  take({{"ashann_11_501_bot-7.c", scissors_},
        {"ashann_11_502_bot" + uuid + ".c", including("util.h")},
        {"ashann_11_503_util" + uuid + ".h", header},
        {"birchbob_12_504_bot-1.c", including("util.inc.h")},
        {"birchbob_12_505_util-2.inc.h", header},
        {"cedarcy_13_506_bot-1-1.c", including("util.h")},
        {"cedarcy_13_507_util-3" + uuid + ".h", header},
        {"dledi_14_508_bot.c", including("level-1.h")},
        {"dledi_14_509_level-1-1.h", header}});
  EXPECT_EQ(marks(), Json({100, 100, 100, 100}));
}

TEST_F(WhoseMark, OnlyTheBotsOwnFilesMakeItLate) {
  take({{"ashann_11_501_bot.c", paper_},
        {"ashann_LATE_11_502_report.pdf", "%PDF"},
        {"birchbob_12_503_report.pdf", "%PDF"},
        {"birchbob_LATE_12_504_bot.c", paper_}});
  EXPECT_EQ(marks(), Json({100, 90, 0, 0}));
  EXPECT_THAT(note_for("11"), HasSubstr("Other files came late"));
}

TEST_F(WhoseMark, ABotThatTheTeacherPlacesSettlesItsTeamsProblemAndStaysLate) {
  canvas_roster("Group", {"Red", "Red", "Blue", "Blue"});
  const std::vector<Packed> members = {{"red_LATE_11_501_bot.zip", "damaged"},
                                       {"blue_13_502_a.c", paper_},
                                       {"blue_13_503_b.c", scissors_}};
  intake(members, "--roster roster.csv");
  write("entries/12.c", paper_);
  write("entries/Blue.c", scissors_);
  EXPECT_THAT(intake(members, "--roster roster.csv")["problems"], IsEmpty());
  play();
  EXPECT_EQ(marks(), Json({90, 90, 40, 40}));
}

TEST_F(WhoseMark, AStudentNamedLikeAHouseBotIsMarkedLikeAnyOther) {
  write("roster.csv", "Login,Bot\nfixed,\nrandom,\n");
  configure(
      "\"fixed\"",
      "[rubric]\ncheck = 40\n[[rubric.goal]]\nagainst = \"fixed\"\nwins = \"100%\"\npoints = 60");
  take({{"fixed.c", paper_}, {"random/bot.c", scissors_}});
  EXPECT_EQ(marks(), Json({100, 40}));
}

}  // namespace
}  // namespace arena::test
