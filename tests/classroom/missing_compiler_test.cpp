#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class MissingCompiler : public ClassDesk {
 protected:
  MissingCompiler() {
    write("entries/ann.c", paper_);
    write("entries/bob.c", scissors_);
    write("entries/cem.cpp", paper_);
    write("roster.csv", "id,mark\nann,\nbob,\ncem,\n");
    configure("\"fixed:move=rock\"");
  }

  Finished without_cpp(const std::string& line) const { return arena_with({"CXX=/nowhere"}, line); }
  Json marks() const { return column(graded()["marks"], "mark"); }
};

TEST_F(MissingCompiler, LeavesThatStudentsCellUntilItIsInstalled) {
  EXPECT_EQ(without_cpp("run --out class.db").status, 0);
  EXPECT_EQ(marks(), Json({100, 40, nullptr}));
  EXPECT_THAT(by_id(graded()["marks"], "note")["cem"].dump(), HasSubstr("no C++ compiler"));
  json("run --out class.db");
  EXPECT_EQ(marks(), Json({100, 40, 100}));
}

TEST_F(MissingCompiler, IsTheMachinesFaultInEveryOtherCommand) {
  write("dee.rs", "mod arena;");
  for (const char* line :
       {"check dee.rs --game rps", "build dee.rs", "match dee.rs random --game rps"}) {
    const auto finished = arena_with({"RUSTC=/nowhere"}, line);
    EXPECT_EQ(finished.status, 3) << line;
    EXPECT_THAT(finished.out + finished.err, HasSubstr("no Rust compiler")) << line;
  }
}

TEST_F(MissingCompiler, StopsAContestThatCannotDoWithoutIt) {
  EXPECT_EQ(without_cpp("run --shard 1/2").status, 3);
  EXPECT_EQ(arena_with({"CXX=/nowhere", "CC=/nowhere"}, "run").status, 3);
  fs::rename(at("entries/cem.cpp"), at("teacher.cpp"));
  configure("\"./teacher.cpp\"");
  EXPECT_THAT(without_cpp("run").err, HasSubstr(R"(error: "teacher" cannot play)"));
}

TEST_F(MissingCompiler, ChangesNothingInASwissThatHasBegun) {
  const std::string line = "run --format swiss --out class.db";
  const auto first = json(line);
  const auto again = without_cpp(line + " --json");
  EXPECT_EQ(Json::parse(again.out)["standings"], first["standings"]);
  EXPECT_THAT(again.out + again.err, Not(HasSubstr("as they were then")));
}

}  // namespace
}  // namespace arena::test
