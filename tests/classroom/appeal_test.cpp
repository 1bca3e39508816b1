#include "engine/store/database.hpp"
#include "support/class_desk.hpp"

namespace arena::test {
namespace {

// Three students pass the check. Each plays 4 games against the two others and one house bot.
class Appeal : public ClassDesk {
 protected:
  Appeal() {
    write("roster.csv",
          "Student,ID,Login,Bot\nAnn Arbor,1041,aarb,\nBob Baker,1042,bbak,\nCem Cetin,1043,ccet,\n"
          "Dee Dunn,1044,ddun,\n");
    intake({{"arborann_1041_10_bot.c", paper_},
            {"bakerbob_1042_20_bot.c", rock_},
            {"cetincem_1043_30_bot.c", scissors_},
            {"dunndee_1044_40_bot.c", "int broken = ;"}});
    configure("\"random\"");
    json("run --games 4 --seed secret-seed --out class.db");
  }
};

TEST_F(Appeal, VerifiesOneStudentsGamesAndNamesNoClassmate) {
  const auto appeal = json("appeal class.db 1041 --out ann.html");
  EXPECT_EQ(appeal["entry"], "arborann_1041");
  EXPECT_EQ(appeal["verified"], true);
  EXPECT_EQ(appeal["games"], 12);
  EXPECT_EQ(appeal["replays"], 12);
  const auto page = contents_of(at("ann.html"));
  for (const auto* secret : {"bakerbob", "cetincem", "dunndee", "secret-seed", "ARENA_BOT"})
    EXPECT_THAT(page, Not(HasSubstr(secret)));
  EXPECT_THAT(page, HasSubstr(graded()["marks"][1]["pseudonym"].get<std::string>()));
  for (const std::string student : {"bakerbob_1042", "bbak --roster roster.csv"})
    EXPECT_EQ(json("appeal class.db --out bob.html " + student)["entry"], "bakerbob_1042");
}

TEST_F(Appeal, FailsIfOneOfThoseGamesWasChanged) {
  store::Database(at("class.db")).execute("UPDATE games SET score1 = score1 + 1");
  const auto appeal = json("appeal class.db 1041 --out ann.html", 1);
  EXPECT_EQ(appeal["verified"], false);
  EXPECT_EQ(appeal["failed"].size(), 12U);
  EXPECT_EQ(appeal["replays"], 0);
}

TEST_F(Appeal, SaysWhyAStudentHasNoGamesAndReplacesNoOtherFile) {
  EXPECT_THAT(refusal("appeal class.db 1044 --out page.html"), HasSubstr("failed the check"));
  EXPECT_THAT(refusal("appeal class.db 104 --out page.html"), HasSubstr("no entry of \"104\""));
  EXPECT_FALSE(fs::exists(at("page.html")));
  EXPECT_THAT(refusal("appeal class.db 1041 --out class.db"), HasSubstr("class.db"));
  EXPECT_EQ(json("verify class.db")["verified"], true);
}

}  // namespace
}  // namespace arena::test
