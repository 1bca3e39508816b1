#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class Pseudonyms : public ClassDesk {
 protected:
  // Returns all the output that can be made from that file, in lower case.
  std::string everything_of(const std::string& file, Words more_lines = {}) const {
    more_lines = more_lines + Words{"standings " + file,
                                    "standings --json " + file,
                                    "export " + file + " standings",
                                    "export " + file + " games",
                                    "export " + file + " moves",
                                    "replay " + file,
                                    "verify " + file,
                                    "report " + file + " --out page.html"};
    std::string shown;
    for (const auto& line : more_lines) {
      const auto finished = arena(words_of(line + " --pseudonyms"));
      shown += finished.out + finished.err;
    }
    shown += contents_of(at("page.html"));
    std::ranges::transform(shown, shown.begin(), [](unsigned char c) { return std::tolower(c); });
    return shown;
  }
};

TEST_F(Pseudonyms, CoverAMatchAndTheNameOfItsFile) {
  write("okafor.c", paper_);
  write("markov.c", source_playing("*(volatile int*)0"));
  json("match ./okafor.c ./markov.c --game rps:rounds=5 --out Okafor-vs-Markov.db");
  const auto shown = everything_of("Okafor-vs-Markov.db");
  EXPECT_EQ(shown.find("okafor"), shown.npos);
  EXPECT_EQ(shown.find("markov"), shown.npos);
  EXPECT_EQ(json("standings Okafor-vs-Markov.db --pseudonyms")["standings"].size(), 2U);
}

TEST_F(Pseudonyms, CoverEntrantsThatAreListedByPathAndTheTitle) {
  write("entries/okafor.c", paper_);
  write("late/nakamura.c", rock_);
  write("late/virtanen.c", "#error virtanen\n");
  copy_house_bot("fixed", "late/kowalski.so");
  configure(R"("late/nakamura.c", "late/virtanen.c", "late/kowalski.so:move=paper", "markov")");
  write("arena.toml", "name = \"Okafor's cup\"\n" + contents_of(at("arena.toml")));
  for (const std::string format : {"round-robin", "gauntlet", "knockout"}) {
    const auto shown = everything_of(
        format + ".db", {"run --games 2 --format " + format + " --out " + format + ".db"});
    for (const auto& name : words_of("okafor nakamura virtanen kowalski"))
      EXPECT_EQ(shown.find(name), shown.npos) << name << " in a " << format;
    EXPECT_NE(shown.find("markov"), shown.npos);
  }
}

TEST_F(Pseudonyms, CoverErrors) {
  write("entries/okafor.c", paper_);
  configure(R"("late/nakamura.c")");
  EXPECT_THAT(refusal("run"), HasSubstr("nakamura"));
  EXPECT_THAT(refusal("run --pseudonyms"),
              AllOf(Not(HasSubstr("nakamura")), HasSubstr("without --pseudonyms")));
}

}  // namespace
}  // namespace arena::test
