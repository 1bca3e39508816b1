// `arena check` on the example Kuhn poker, with one line changed to give a secret away or to break
// a rule.
#include "support/desk.hpp"

namespace arena::test {
namespace {

class ChangedKuhn : public Desk {
 protected:
  void build(const std::string& old_text, const std::string& new_text) const {
    auto source = contents_of(source_dir / "examples/kuhn/game.cpp");
    const auto place = source.find(old_text);
    ASSERT_NE(place, std::string::npos) << old_text;
    compile_cpp("kuhn.so", source.replace(place, old_text.size(), new_text),
                {"-w", "-O0", "-I", source_dir / "examples/kuhn"});
  }

  // "promise: detail"
  std::string fault_after(const std::string& old_text, const std::string& new_text) const {
    build(old_text, new_text);
    const auto found = json("check kuhn.so", 1).at("games").at(0);
    return found["promise"].get<std::string>() + ": " + found["detail"].get<std::string>();
  }
};

TEST_F(ChangedKuhn, ALeakIsFoundInAViewADescriptionOrAPicture) {
  EXPECT_THAT(fault_after("is_showdown_ != 0 ? cards_[1 - seat]", "true ? cards_[1 - seat]"),
              is_verdict("secrets", "view showed seat"));
  // This one is a single bit, and only after a fold.
  EXPECT_THAT(
      fault_after("bets_, actions_};",
                  "bets_, actions_ + 8 * (dealt_ == 0 && cards_[1 - seat] == kuhn::king)};"),
      is_verdict("secrets", "view showed seat"));
  EXPECT_THAT(fault_after("\"You hold \" + letter(cards_[seat])", "describe()"),
              is_verdict("secrets", "describe_for showed"));
  EXPECT_THAT(fault_after("picture.is_for(seat) ||",
                          "picture.is_for(seat) || picture.is_for_spectators() ||"),
              is_verdict("secrets", "draw showed spectators"));
}

TEST_F(ChangedKuhn, AMalformedFrameIsNamedByTheCheck) {
  const std::string table = "picture.rectangle(0, 0, 400, 240, 0x1E5C3A);";
  for (const auto& [line, words] : std::map<std::string, std::string>{
           {"for (int i = 0; i < 10'001; ++i) picture.circle(0, 0, 1, 0);", "10,000"},
           {"picture.circle(0, 2'000'000'000, 1, 0);", "100,000"},
           {"picture.circle(0, 0, 1, arena::seat_colour(2));", "colour"},
           {"picture.circle(0, 0, 1, 0).id = picture.circle(0, 0, 1, 0).id = 5;", "id"}}) {
    EXPECT_THAT(fault_after(table, line), is_verdict("picture", words));
  }
}

TEST_F(ChangedKuhn, AMalformedFrameStopsAReportAndBlamesTheGame) {
  build("picture.rectangle(0, 0, 400, 240, 0x1E5C3A);",
        "picture.circle(0, 0, 1, 0).kind = played_ == 90 ? 77 : 2;");
  json("match random random --game kuhn.so --games 2 --out m.db");
  const auto finished = arena("report m.db");
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(finished.err, AllOf(HasSubstr("kuhn"), HasSubstr("kind")));
}

TEST_F(ChangedKuhn, AnUnknownFlagAndAHugeViewAreRefused) {
  build("flags = ARENA_PUBLIC_SCORES", "flags = 4096");
  EXPECT_THAT(refusal("match random random --game kuhn.so"), HasSubstr("flag"));
  build("shape.move_count = 2;", "shape.move_count = 2; shape.view_size = 1 << 30;");
  EXPECT_THAT(refusal("match random random --game kuhn.so"), HasSubstr("view_size"));
}

TEST_F(ChangedKuhn, MovesThatTheGameBlanksAreStillReplayedAndExported) {
  build("void apply(const arena::Move* moves) {",
        "void apply(arena::Move* moves) { play(moves); moves[0] = moves[1] = ARENA_NO_MOVE; }\n"
        "void play(const arena::Move* moves) {");
  json("match fixed:move=bet fixed:move=bet --game kuhn.so:hands=2 --games 1 --out m.db");
  EXPECT_EQ(column(json("export m.db moves"), "first_move"),
            Json({"bet", nullptr, nullptr, "bet"}));
  EXPECT_THAT(arena("replay m.db 1").out, HasSubstr("4. fixed:move=bet: bet"));
}

TEST_F(ChangedKuhn, AGamesFolderGivesItsRulesHeaderAndStarterToEntrants) {
  fs::copy(source_dir / "examples/kuhn", at("kuhn"), fs::copy_options::recursive);
  ASSERT_EQ(arena("new mine --game kuhn/").status, 0);
  EXPECT_THAT(contents_of(at("mine/README.md")), HasSubstr("a jack, a queen and a king"));
  EXPECT_EQ(contents_of(at("mine/bot.cpp")), contents_of(at("kuhn/starter/bot.cpp")));
  fs::copy(at("mine/bot.cpp"), at("alone.cpp"));
  EXPECT_THAT(verdict("alone.cpp --game kuhn/"), is_verdict("ok"));
}

}  // namespace
}  // namespace arena::test
