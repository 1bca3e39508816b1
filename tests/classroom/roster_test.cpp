#include "base/words.hpp"
#include "support/class_desk.hpp"

namespace arena::test {
namespace {

// By the default rubric, 007 earns 100% and 8 earns 40%; 9 hands in nothing.
class Rosters : public ClassDesk {
 protected:
  Rosters() {
    copy_house_bot("beat-last", "entries/007.so");
    write("entries/8.c", scissors_);
    configure("\"fixed:move=rock\"");
    json("run --games 4 --out class.db");
  }

  std::string filled(const std::string& roster, const std::string& flags = "") const {
    write("roster.csv", roster);
    graded(flags);
    return contents_of(at("marks.csv"));
  }

  // `pattern` has each mark in angle brackets, which the roster lacks.
  void expect_filled(const std::string& pattern,
                     const std::function<std::string(std::string)>& save = std::identity()) const {
    std::string roster;
    std::string expected;
    bool is_mark = false;
    for (const char sign : pattern) {
      is_mark = sign == '<' || (is_mark && sign != '>');
      if (sign == '<' || sign == '>') continue;
      expected += sign;
      if (!is_mark) roster += sign;
    }
    EXPECT_EQ(filled(save(roster)), save(expected));
  }

  std::string complaint(const std::string& roster, const std::string& flags = "") const {
    write("roster.csv", roster);
    fs::remove(at("marks.csv"));
    auto message = refused_grading(flags);
    EXPECT_FALSE(fs::exists(at("marks.csv")));
    return message;
  }
};

std::string in_utf16(const std::string& latin1, bool big_endian) {
  std::string wide = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char sign : latin1) wide += big_endian ? std::string{0, sign} : std::string{sign, 0};
  return wide;
}

TEST_F(Rosters, OnlyTheMarksChangeHoweverItWasSaved) {
  expect_filled(
      "Student,ID,SIS User ID,SIS Login ID,Section,Bot (51),Final Score\n    Points "
      "Possible,,,,,20.00,(read only)\n"
      "\"Doe, Jane\",007,0001,jd,=A1,<20>,3.50\n\"O\"\"Neil, "
      "Al\",8,0002,ao,\"two\nlines\",<8>,\n\"Roe, Bo\",9,0003,br,,<0>,");
  expect_filled("\xEF\xBB\xBFid,name,bot\r\n007,Zoé,<100>\r\n\r\n,,\r\n8,Al,<40>\r\n9,Bo,<0>\r\n");
  expect_filled(
      "Class of 2026, made up\n\nNAME;STUDENT ID;BOT\nZo\xE9;007;<100>\nDoe, "
      "Al;8;<40>\nBo;9;<0>\nTotal;;3\n");
  expect_filled("sep=;\nID;Bot\r007;<100>\r8;<40>\r");
  expect_filled("\"ID\",\"Bot\"\n\"=\"\"007\"\"\",\"<100>\"\n\"8\",\"<40>\"\n");
  expect_filled("ID,Name,Bot\n007,Ann<,100>\n8<,,40>\n");
  for (const bool big_endian : {false, true}) {
    expect_filled("Name\tID\tBot\r\nZo\xE9\t007\t<100>\r\nAl\t8\t<40>\r\n",
                  [&](const std::string& text) { return in_utf16(text, big_endian); });
  }
}

TEST_F(Rosters, AMarkIsScaledAndWrittenAsTheRosterWritesNumbers) {
  expect_filled("Student;ID;Bot\nPoints Possible;;6,25\nAnn;007;<6,25>\nAl;8;<2,5>\n");
  expect_filled("Student;ID;Bot\nPoints Possible;;6.25\nAnn;007;<6.25>\nAl;8;<2.5>\n");
  expect_filled(
      "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant "
      "007,Ann,<\"6,25\">,\"6,25\",\nParticipant 8,Al,<\"2,5\">,\"6,25\",\n");
}

TEST_F(Rosters, TheMaximumIsThatOfEveryRowThatHasOne) {
  expect_filled("ID,Grade,Maximum Grade\n007,<20>,\n8,<8>,20\n");
  expect_filled("Student,ID,Bot,Final Score\nPoints Possible,,２０,read only\nAl,8,<8>,\n");
  EXPECT_THAT(complaint("ID,Grade,Maximum Grade\n007,,20\n8,,10\n"),
              HasSubstr("roster.csv:3: the maximum here is 10"));
}

TEST_F(Rosters, OtherNumbersAreNotTakenForMarks) {
  for (const char* roster : {"ID,Year\n007,2\n8,3\n", "ID,Phone\n007,0171-555123\n",
                             "ID;Born\n007;01.02.2004\n", "ID,Essay,Bot\n007,,TBD\n8,,\n"})
    EXPECT_THAT(complaint(roster), HasSubstr("--column")) << roster;
  EXPECT_EQ(filled("Course 7, ID,\nID,Year,Bot\n007,\"2,5\",\n8,,\n", "--column Bot"),
            "Course 7, ID,\nID,Year,Bot\n007,\"2,5\",100\n8,,40\n");
  EXPECT_EQ(filled("Student;ID;Essay;Bot\nPoints Possible;;90;1\nAl;8;80.5;\n", "--column Bot"),
            "Student;ID;Essay;Bot\nPoints Possible;;90;1\nAl;8;80.5;0.4\n");
}

TEST_F(Rosters, ATranslatedWorksheetIsKnownByItsShape) {
  fs::remove_all(at("entries"));
  intake({{"Zoé_31_assignsubmission_file/bot.c", paper_},
          {"Al_32_assignsubmission_file/bot.c", scissors_}});
  json("run --games 4 --out class.db");
  expect_filled(
      "\xEF\xBB\xBFTunniste,Koko nimi,Tila,Arvosana,Enimmäisarvosana,Voi muuttaa,Palaute\n"
      "Osallistuja 31,Zoé,Palautettu,<5>,\"5,00\",Kyllä,\nOsallistuja "
      "32,Al,Palautettu,<2>,\"5,00\",Kyllä,\n");
  expect_filled("ID;Name;Status;Bewertung;Bestwertung\nTeilnehmer/in31;Zoé;Abgegeben;<5>;5\n");
  write("roster.csv", "ID;Name;Status;Bewertung\nTeilnehmer/in31;Zoé;Abgegeben;\n");
  configure("\"fixed:move=rock\"", "[rubric]\nlate_penalty = 5");
  EXPECT_THAT(arena("grade class.db --roster roster.csv --out marks.csv").err,
              HasSubstr("no maximum grade"));
  EXPECT_EQ(filled("Identifier,Status,Grade\nParticipant 31,Submitted - 1 day late,\nParticipant "
                   "33,Submitted,\n"),
            "Identifier,Status,Grade\nParticipant 31,Submitted - 1 day late,95\nParticipant "
            "33,Submitted,\n");
}

TEST_F(Rosters, LeadingZerosCountUnlessASpreadsheetHasDroppedThemAll) {
  expect_filled("ID,Bot\n7,\n007,<100>\n08,\n");
  expect_filled("ID,Bot\n7,<100>\n8,<40>\n");
  EXPECT_THAT(arena("grade class.db --roster roster.csv --out marks.csv").err,
              HasSubstr("no leading zeros"));
}

TEST_F(Rosters, OfSeveralColumnsItAsks) {
  const std::string two = "ID,Essay (1),Bot (2)\n007,12,\n8,,\n";
  EXPECT_THAT(complaint(two),
              AllOf(HasSubstr("--column"), HasSubstr("Essay (1)"), HasSubstr("Bot (2)")));
  EXPECT_THAT(complaint(two, "--column Bto"), HasSubstr("Choose from"));
  EXPECT_THAT(complaint(two, "--column ID"), HasSubstr("says who the students are"));
  EXPECT_EQ(filled(two, "--column bot"), "ID,Essay (1),Bot (2)\n007,12,100\n8,,40\n");
  EXPECT_EQ(filled("ID,Name\n007,Ann\n", "--column Bot"), "ID,Name,Bot\n007,Ann,100\n");
  const std::string crossed = "User ID,Login,Bot\n007,8,\n8,007,\n";
  EXPECT_THAT(complaint(crossed), HasSubstr("--id-column"));
  EXPECT_EQ(filled(crossed, "--id-column login"), "User ID,Login,Bot\n007,8,40\n8,007,100\n");
}

TEST_F(Rosters, WhatIsInDoubtIsNamed) {
  EXPECT_THAT(complaint("ID,Bot\n8,\n1.23457E+11,\n"),
              HasSubstr("roster.csv:3: a spreadsheet has rounded"));
  EXPECT_THAT(complaint("ID,Name,Bot\n8,Al,\n8,Bo,\n"),
              HasSubstr("roster.csv:3: the ID \"8\" is also"));
  EXPECT_THAT(complaint("Name,ID,Bot\nAl,8,\nDoe, Jane,007,\n"),
              HasSubstr("roster.csv:3: this row has 4 cells"));
  EXPECT_THAT(complaint("Name,ID,Bot\n\"Al,8,\nJane,007,\n"),
              HasSubstr("roster.csv:2: a quote opens"));
  EXPECT_THAT(complaint("Name,ID,Bot\r\nAl,8,\r\n\"Jane\" Doe,007,\"\"\r\n"),
              HasSubstr("roster.csv:3: a quote opens"));
  EXPECT_THAT(
      complaint("\xEF\xBB\xBFName,ID,Bot\nÉléonore Bérénice Zoé Héloïse,007,\nRen\xE9,8,\n"),
      HasSubstr("roster.csv: its text is damaged"));
  EXPECT_THAT(complaint("Student;ID;Bot\nPoints Possible;;1,000\nAl;8;\n"),
              HasSubstr("roster.csv:2: the points possible"));
  EXPECT_THAT(complaint("ID,Late,Bot\n8,maybe,\n"),
              HasSubstr("roster.csv:2: whether this student was late"));
  EXPECT_THAT(complaint("ID,Bot\n1,\n2,\n"), HasSubstr("no entry has an ID from its column"));
  EXPECT_THAT(complaint(""), HasSubstr("it is empty"));
  EXPECT_THAT(complaint("ID,Bot\n" + std::string(2'000'000, ',')), HasSubstr("2,000,000 cells"));
}

TEST_F(Rosters, ATeachersOwnMarksAreNotLost) {
  EXPECT_EQ(filled("ID,Bot\n007,EX\n8,12\n9,55\n"), "ID,Bot\n007,EX\n8,40\n9,55\n");
  EXPECT_THAT(arena("grade class.db --roster roster.csv --out marks.csv").err,
              HasSubstr("these change: 8 from \"12\" to 40."));
  const auto notes = by_id(graded()["marks"], "note");
  EXPECT_THAT(notes["007"].dump(), HasSubstr("Excused"));
  EXPECT_THAT(notes["9"].dump(), HasSubstr("55"));
}

TEST_F(Rosters, NamesStayTextInTheDetails) {
  filled("ID,Name,Bot\n007,=1+1,\n8,\"@SUM(A1,B1)\",\n9,../../up,\n");
  const auto lines = split(contents_of(at("marks-details.csv")), '\n');
  EXPECT_THAT(lines.at(1), testing::StartsWith("'007,'=1+1,'007,"));
  EXPECT_THAT(lines.at(2), testing::StartsWith("'8,\"'@SUM(A1,B1)\","));
  EXPECT_EQ(std::distance(fs::directory_iterator(at("marks-feedback")), {}), 3);
}

TEST_F(Rosters, NoOtherFileIsReplaced) {
  write("roster.csv", "ID,Bot\n007,\n");
  for (const auto& name :
       words_of("roster.csv ./class.db arena.toml entries/007.so entries/8.c entries")) {
    const auto before = name == "entries" ? "" : contents_of(at(name));
    EXPECT_THAT(refusal("grade class.db --roster roster.csv --out " + name), HasSubstr("--out"));
    EXPECT_EQ(name == "entries" ? "" : contents_of(at(name)), before);
  }
  write("notes/007.txt", "mine");
  EXPECT_THAT(refused_grading("--feedback notes"), HasSubstr("is left alone"));
  EXPECT_EQ(contents_of(at("notes/007.txt")), "mine");
  graded();
  filled("ID,Bot\n8,\n");
  EXPECT_TRUE(fs::exists(at("marks-feedback/007.txt")));
}

}  // namespace
}  // namespace arena::test
