#include "support/class_desk.hpp"

namespace arena::test {
namespace {

using Intake = ClassDesk;

TEST_F(Intake, CanvasNamesGiveTheIdAndLateness) {
  const auto taken = intake({{"doejane_0012_900_bot.c", rock_},
                             {"doejane_LATE_13_901_my_2_3_bot.c", paper_},
                             {"LATE_anon_x7Kq_902_bot.c", scissors_},
                             {"de_la_cruzana_15_903_LATE_bot.c", rock_}});
  EXPECT_EQ(taken["system"], "canvas");
  EXPECT_EQ(by_id(taken["entries"], "late"),
            Json({{"0012", false}, {"13", true}, {"x7Kq", true}, {"15", false}}));
  EXPECT_THAT(taken["problems"], IsEmpty());
  EXPECT_EQ(contents_of(at("entries/doejane_13/my_2_3_bot.c")), paper_);
}

TEST_F(Intake, MoodlesFoldersAndPrefixesAreAlike) {
  write("roster.csv",
        "Identifier,Full name,Status,Grade\nParticipant 7,Sam Evans,Submitted for grading,\n"
        "Participant 8,Sam Evans,Submitted for grading - 2 hours late,\nParticipant 9,Al "
        "Late,Submitted for grading - 1 day early,\n");
  const auto taken =
      intake({{"Sam Evans_7_assignsubmission_file/bot.c", rock_},
              {"Sam Evans_8_assignsubmission_file_/src/bot.c", paper_},
              {"Al Late_9_assignsubmission_file_bot.c", scissors_},
              {"Al Late_9_assignsubmission_onlinetext_onlinetext.html", "<p>Hello</p>"}},
             "--roster roster.csv");
  EXPECT_EQ(by_id(taken["entries"], "late"), Json({{"7", false}, {"8", true}, {"9", false}}));
  EXPECT_THAT(taken["problems"], IsEmpty());
  EXPECT_EQ(bot_of("Sam Evans_7"), rock_);
  EXPECT_EQ(bot_of("Sam Evans_8"), paper_);
  EXPECT_EQ(bot_of("Al Late_9"), scissors_);
}

TEST_F(Intake, APlainArchiveOfAnyKindIsLikeItsFolder) {
  const std::vector<Packed> members = {
      {"class/007.c", rock_},
      {"class/bob/src/bot.c", paper_},
      {"class/cem.tar.gz", packed(".tar.gz", {{"x/bot.c", scissors_}})}};
  const auto expect_all = [&](const Json& taken) {
    EXPECT_EQ(column(taken["entries"], "id"), Json({"007", "bob", "cem"}));
    EXPECT_EQ(bot_of("007") + bot_of("bob") + bot_of("cem"), rock_ + paper_ + scissors_);
    fs::remove_all(at("entries"));
  };
  for (const auto& extension : words_of(".zip .7z .tar .tar.gz .tar.bz2 .tar.xz"))
    expect_all(intake(members, "", extension));
  for (const auto& member : members) write(member.path, member.bytes);
  expect_all(json("intake class --into entries"));
}

TEST_F(Intake, EveryFileAndEveryStudentIsAccountedFor) {
  write("roster.csv", "Student,ID,Bot\nAnn,1,\nBob,2,\nCem,3,\nDee,4,\n");
  const std::vector<Packed> members = {
      {"ann_1_10_bot.c", rock_}, {"ann_1_11_report.pdf", "%PDF"},   {"bob_2_12_bot.dll", "MZ"},
      {"cem_3_13_a.c", rock_},   {"cem_3_14_b.c", paper_},          {"eve_5_15_bot.c", rock_},
      {"notes.txt", "Hello"},    {"__MACOSX/._ann_1_10_bot.c", "x"}};
  const auto taken = intake(members, "--roster roster.csv");
  EXPECT_EQ(column(taken["entries"], "id"), Json({"1"}));
  EXPECT_EQ(by_id(taken["problems"], "kind"), Json({{"2", "no-source"},
                                                    {"3", "two-candidates"},
                                                    {"4", "nothing-handed-in"},
                                                    {"5", "not-on-roster"},
                                                    {"", "no-student"}}));
  for (const auto& member : members) EXPECT_THAT(taken.dump(), HasSubstr('"' + member.path + '"'));
  EXPECT_FALSE(fs::exists(at("entries/cem_3")));
  EXPECT_EQ(contents_of(at("entries/.intake/undecided/cem_3/b.c")), paper_);
}

TEST_F(Intake, TheLastUploadCountsAndIncludesStillFindTheirFiles) {
  intake({{"ann_1_30_bot-2.c", scissors_},
          {"ann_1_10_bot.c", rock_},
          {"ann_1_20_bot-1.c", paper_},
          {"bob_2_40_bot-1.c", source_playing("MOVE", "#include \"move.h\"")},
          {"bob_2_41_move-1.h", "#define MOVE 1\n"},
          {"cem_3_50_bot.zip", "damaged"},
          {"cem_3_51_bot-1.zip", packed(".zip", {{"bot.c", rock_}})}});
  EXPECT_EQ(bot_of("ann_1"), scissors_);
  EXPECT_EQ(gesture_of("entries/bob_2"), "paper");
  EXPECT_EQ(bot_of("cem_3"), rock_);
}

TEST_F(Intake, ItNeverGuessesBetweenTwoBots) {
  const auto taken = intake(
      {{"ann_1_10_a.zip", packed(".zip", {{"old/bot.c", rock_}, {"new/bot.c", paper_}})},
       // The numbers and the order of the uploads disagree.
       {"bob_2_21_bot.c", rock_},
       {"bob_2_20_bot-1.c", paper_},
       {"cem_3_30_a.so", "one"},
       {"cem_3_31_b.so", "another"},
       {"dee_4_40_a.tar", packed(".tar", {{"bot.c", rock_}, {"bot.c", paper_}})},
       {"fay_6_60_a.zip",
        packed(".zip", {{"old/bot.c", rock_}, {"new/bot.c", paper_}, {"new/CMakeCache.txt", ""}})},
       {"gus_7_70_a.c", rock_},
       {"gus_7_71_b.c.txt", paper_},
       {"eve_5_50_bot.c", rock_},
       {"eve_5_51_bot.zip", packed(".zip", {{"bot.c", rock_}})}});
  EXPECT_THAT(column(taken["problems"], "kind"),
              AllOf(testing::SizeIs(6), testing::Each("two-candidates")));
  EXPECT_EQ(column(taken["entries"], "id"), Json({"5"}));
}

TEST_F(Intake, AZippedStarterGivesItsBotAlone) {
  json("new mine --game rps --lang c");
  std::vector<Packed> project = {{"mine/build/CMakeCache.txt", ""},
                                 {"mine/build/_deps/probe.c", paper_},
                                 {"__MACOSX/mine/._bot.c", "x"}};
  for (const auto& file : fs::recursive_directory_iterator(at("mine"))) {
    if (file.is_regular_file())
      project.push_back({file.path().lexically_relative(at("")), contents_of(file)});
  }
  intake({{"ann_1_10_outer.zip", packed(".zip", {{"inner.zip", packed(".zip", project)}})}});
  EXPECT_EQ(contents_of(at("entries/ann_1/bot.c")), contents_of(at("mine/bot.c")));
  EXPECT_FALSE(fs::exists(at("entries/ann_1/arena-kit")));
  EXPECT_THAT(verdict("entries/ann_1"), is_verdict("ok"));
}

TEST_F(Intake, NamesInOldEncodingsAreRead) {
  const auto taken = intake({{"\xD5\xC5\xCE\xB0_1_assignsubmission_file/bot.c", rock_},
                             {"Zo\xE9 M\xFCller_2_assignsubmission_file/bot.c", rock_},
                             {"J\x81rgen_3_assignsubmission_file\\bot.c", rock_},
                             {"Rene\xCC\x81_4_assignsubmission_file/bot.c.txt", rock_}});
  EXPECT_EQ(by_id(taken["entries"], "name"),
            Json({{"1", "张伟_1"}, {"2", "Zoé Müller_2"}, {"3", "Jürgen_3"}, {"4", "René_4"}}));
}

TEST_F(Intake, ANewerArchiveChangesOnlyWhatChanged) {
  intake({{"ann_1_10_bot.c", rock_},
          {"bob_2_20_bot.c", rock_},
          {"cem_3_30_bot.c", rock_},
          {"dee_4_40_bot.c", rock_}});
  write("entries/ann_1/bot.c", "the teacher's edit");
  const auto taken = intake({{"ann_1_10_bot.c", rock_},
                             {"bob_LATE_2_21_new.c", paper_},
                             {"dee_LATE_4_41_report.pdf", "%PDF"},
                             {"eve_5_50_bot.c", rock_}});
  EXPECT_EQ(
      by_id(taken["entries"], "change"),
      Json({{"1", "unchanged"}, {"2", "changed"}, {"3", "kept"}, {"4", "kept"}, {"5", "added"}}));
  EXPECT_EQ(by_id(taken["entries"], "late"),
            Json({{"1", false}, {"2", true}, {"3", false}, {"4", false}, {"5", false}}));
  EXPECT_THAT(by_id(taken["problems"], "detail")["4"].get<std::string>(),
              HasSubstr("stays in play"));
  EXPECT_EQ(bot_of("ann_1"), "the teacher's edit");
  EXPECT_EQ(bot_of("bob_2"), paper_);
  EXPECT_EQ(contents_of(at("entries/.intake/earlier/bob_2/1/bob_2/bot.c")), rock_);
}

TEST_F(Intake, TheTeachersChoiceIsTakenWithItsLatenessAndStays) {
  intake({{"ann_1_10_bot.c", scissors_}, {"bob_2_20_bot.c", scissors_}});
  const std::vector<Packed> members = {
      {"ann_LATE_1_11_a.c", rock_},
      {"ann_LATE_1_12_b.c", paper_},
      {"bob_LATE_2_21_bot.zip", "damaged"},
      {"cem_3_30_a.tar", packed(".tar", {{"bot.c", rock_}, {"x.h", "1"}, {"x.h", "2"}})}};
  intake(members);
  EXPECT_EQ(column(intake(members)["problems"], "id"), Json({"1", "2", "3"}));
  fs::remove(at("entries/.intake/undecided/ann_1/a.c"));
  write("entries/bob_2/bot.c", rock_);
  write("entries/cem_3.c", rock_);
  EXPECT_EQ(column(intake(members)["entries"], "late"), Json({true, true, false}));
  write("section.csv", "Student,ID\nCem,3\n");
  EXPECT_EQ(column(intake(members, "--roster section.csv")["problems"], "id"), Json({"1", "2"}));
  EXPECT_THAT(intake(members)["problems"], IsEmpty());
  EXPECT_EQ(bot_of("ann_1") + bot_of("bob_2"), paper_ + rock_);
}

TEST_F(Intake, WhoIsNotOnTheRosterGetsNoEntryOnASecondTry) {
  write("roster.csv", "Student,ID\nAnn,1\n");
  const std::vector<Packed> members = {{"ann_1_10_bot.c", rock_}, {"bob_2_20_bot.c", rock_}};
  intake(members, "--roster roster.csv");
  EXPECT_EQ(column(intake(members, "--roster roster.csv")["entries"], "id"), Json({"1"}));
}

TEST_F(Intake, AnOlderArchiveGetsAWarning) {
  intake({{"ann_1_100_bot-1.c", paper_}, {"bob_2_20_bot.c", rock_}});
  write("old.zip", packed(".zip", {{"ann_1_99_bot.c", rock_}, {"bob_2_20_bot.c", rock_}}));
  EXPECT_THAT(arena("intake old.zip --into entries").err, HasSubstr("had for ann_1."));
}

TEST_F(Intake, SectionsAndDatesHideNoStudent) {
  write("roster.csv", "ID,Name,Section\n1,Ann,A\n1002,Bob,A\n1003,Cem,B\n1004,Dee,B\n");
  const auto ids_from = [&](const std::vector<Packed>& members) {
    fs::remove_all(at("entries"));
    return column(intake(members, "--roster roster.csv")["entries"], "id");
  };
  EXPECT_EQ(ids_from({{"Lab 1/A/1.c", rock_},
                      {"Lab 1/A/1002/bot.c", rock_},
                      {"Lab 1/B/cem_1003.c", rock_},
                      {"Lab 1/1004.c", rock_}}),
            Json({"1", "1002", "1004", "1003"}));
  EXPECT_EQ(ids_from({{"1002_2026_11_30.c", rock_}, {"1003_2026_11_29.c", rock_}}),
            Json({"1002", "1003"}));
  EXPECT_EQ(ids_from({{"ann_1_10_bot.c", rock_}, {"late/bob_LATE_1002_11_bot.c", rock_}}),
            Json({"1", "1002"}));
  EXPECT_EQ(ids_from({{"cem_hw_1.c", rock_}, {"dee_1004.c", rock_}}), Json({"1004"}));
}

TEST_F(Intake, APlainNameHoldsWholeIdsOfTheRoster) {
  write("roster.csv", "Name,Student number,Bot\nAnn,007,\nBob,7,\nCem,12,\nDee,13,\n");
  const auto taken = intake({{"ann_007.c", rock_},
                             {"7-bob_LATE.c", paper_},
                             {"team_12_13.c", rock_},
                             {"cem_120.c", rock_}},
                            "--roster roster.csv");
  EXPECT_EQ(by_id(taken["entries"], "late"),
            Json({{"007", false}, {"7", true}, {"12, 13", false}}));
  EXPECT_EQ(by_id(taken["problems"], "kind"), Json({{"cem_120", "not-on-roster"}}));
}

TEST_F(Intake, WhatCannotBeReadChangesNothing) {
  const auto whole = packed(".zip", {{"ann_1_10_bot.c", rock_}, {"bob_2_20_bot.c", paper_}});
  write("cut.zip", whole.substr(0, whole.size() - 30));
  write("page.zip", "<html>Please log in</html>");
  write("empty.zip", "");
  write("whole.zip", whole);
  for (const auto& name : words_of("cut.zip page.zip empty.zip missing.zip")) {
    EXPECT_THAT(refusal("intake --into entries " + name),
                AllOf(HasSubstr(name), HasSubstr("download it again")));
  }
  EXPECT_THAT(refusal("intake whole.zip --into entries --roster whole.zip"),
              HasSubstr("Save it as CSV"));
  EXPECT_THAT(refusal("intake whole.zip"), HasSubstr("--into"));
  EXPECT_THAT(refusal("intake . --into entries"), HasSubstr("one within the other"));
  EXPECT_FALSE(fs::exists(at("entries")));
}

TEST_F(Intake, ADamagedRegisterOrAnotherSystemsIsRefused) {
  intake({{"ann_1_10_bot.c", rock_}});
  write("moodle.zip", packed(".zip", {{"Bob_1_assignsubmission_file/bot.c", paper_}}));
  EXPECT_THAT(refusal("intake moodle.zip --into entries"), HasSubstr("came from canvas"));
  write("entries/.intake/register.json", "{\"format\": 1");
  EXPECT_THAT(refusal("intake class.zip --into entries"),
              HasSubstr("register of students is damaged"));
}

}  // namespace
}  // namespace arena::test
