#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class Outputs : public ClassDesk {
 protected:
  Outputs() {
    write("entries/ann.c", paper_);
    write("entries/bob.c", source_playing("7"));
    write("roster.csv", "id,name,mark\nann,Ann,\nbob,Bob,\n");
    configure("\"fixed\"");
    json("run --out class.db");
  }

  // So that each command has something else to write.
  void change_the_entries() const {
    write("entries/ann.c", rock_);
    write("entries/bob.c", source_playing("*(volatile int*)0"));
    json("run --out class.db");
  }

  const std::string grade_ = "grade class.db --roster roster.csv --out marks.csv";
  // Each file, with the command that writes it.
  const std::map<std::string, std::string> writers_ = {
      {"marks.csv", grade_},
      {"marks-details.csv", grade_},
      {"marks-feedback/ann.txt", grade_},
      {"page.html", "report class.db --out page.html"},
      {"lost.txt", "check entries/bob.c --game rps --save-record lost.txt"},
      {"ann.so", "build entries/ann.c"}};
};

TEST_F(Outputs, DoNotReplaceOtherFiles) {
  const std::string other = "id,name,mark\ncem,Cem,71\n";
  for (const auto& [file, line] : writers_) {
    write(file, other);
    const auto finished = arena(words_of(line));
    EXPECT_EQ(finished.status, 2) << file;
    EXPECT_THAT(finished.err, HasSubstr(file + "\" is in the way"));
    EXPECT_EQ(contents_of(at(file)), other);
    fs::remove(at(file));
    for (const auto& unwritten : writers_) EXPECT_FALSE(fs::exists(at(unwritten.first))) << file;
  }
}

TEST_F(Outputs, ReplaceTheirOwnEarlierVersionsWithoutAWarning) {
  std::map<std::string, std::string> before;
  for (const auto& [file, line] : writers_) {
    arena(words_of(line));
    before[file] = contents_of(at(file));
    fs::permissions(at(file), fs::perms::owner_read | fs::perms::owner_write);
  }
  change_the_entries();
  for (const auto& [file, line] : writers_) {
    EXPECT_THAT(arena(words_of(line)).err, Not(HasSubstr("wrote"))) << file;
    EXPECT_NE(contents_of(at(file)), before[file]) << file;
    EXPECT_EQ(fs::status(at(file)).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(at("marks-feedback")), {}), 2);
}

TEST_F(Outputs, ThatWereEditedAreNotReplaced) {
  for (const auto& [file, line] : writers_) {
    arena(words_of(line));
    const auto edited = contents_of(at(file)) + "See me after class.\n";
    write(file, edited);
    EXPECT_THAT(arena(words_of(line)).err, HasSubstr("has been changed since")) << file;
    EXPECT_EQ(contents_of(at(file)), edited);
    fs::remove(at(file));
  }
}

TEST_F(Outputs, ReplaceNeitherALinkNorAnotherCommandsOutput) {
  json("report class.db --out marks.csv");
  EXPECT_THAT(refusal(grade_), HasSubstr("nothing shows that `arena grade` wrote it"));
  fs::create_symlink("marks.csv", at("link.html"));
  EXPECT_THAT(refusal("report class.db --out link.html"), HasSubstr("not an ordinary file"));
  compile("ann.so", rock_);
  EXPECT_THAT(refusal("build entries/ann.c"), HasSubstr("is in the way"));
}

TEST_F(Outputs, IntakeSaysWhereItKeepsFilesThatWereNotItsOwn) {
  for (const auto& name : words_of("cem dov eve")) write("handed-in/" + name + ".c", rock_);
  json("intake handed-in --into entries");
  write("entries/dov/dov.c", "the teacher's edit");
  write("entries/eve/notes.txt", "the teacher's notes");
  for (const auto& name : words_of("ann cem dov eve")) write("handed-in/" + name + ".c", scissors_);
  EXPECT_THAT(arena("intake handed-in --into entries").err,
              AllOf(HasSubstr("earlier/ann/1/ann.c"), HasSubstr("earlier/dov/1/dov"),
                    HasSubstr("earlier/eve/1/eve"), Not(HasSubstr("cem"))));
  EXPECT_EQ(contents_of(at("entries/.intake/earlier/ann/1/ann.c")), paper_);
  EXPECT_EQ(contents_of(at("entries/.intake/earlier/eve/1/eve/notes.txt")), "the teacher's notes");
}

// The first release left no notes.
TEST_F(Outputs, WithoutTheirNotesAreKeptUnderAnotherName) {
  json(grade_);
  json("report class.db --out page.html");
  const auto marks = contents_of(at("marks.csv"));
  const auto feedback = contents_of(at("marks-feedback/ann.txt")) + "Well done.\n";
  write("marks-feedback/ann.txt", feedback);
  fs::remove_all(at(".arena-outputs"));
  change_the_entries();

  write("marks.csv", "id,name,mark\nann,Ann,99\nbob,Bob,0\n");
  EXPECT_THAT(refusal(grade_), HasSubstr("marks.csv\" is in the way"));
  write("marks.csv", marks);
  EXPECT_THAT(arena(words_of(grade_)).err, HasSubstr("kept as marks-feedback.earlier-1"));
  EXPECT_EQ(contents_of(at("marks-feedback.earlier-1/ann.txt")), feedback);
  EXPECT_EQ(contents_of(at("marks.csv.earlier-1")), marks);
  EXPECT_NE(contents_of(at("marks.csv")), marks);
  EXPECT_THAT(arena("report class.db --out page.html").err, HasSubstr("page.html.earlier-1"));
}

}  // namespace
}  // namespace arena::test
