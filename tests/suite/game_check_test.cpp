// `arena check` on a game that is broken on purpose.
#include <map>
#include <set>

#include "base/words.hpp"
#include "engine/plugin/suite/promise.hpp"
#include "support/desk.hpp"

namespace arena::test {
namespace {

class GameCheck : public Desk {
 protected:
  static std::string source() { return contents_of(source_dir / "tests/suite/flawed_game.c"); }

  void build(const Words& flags = {}) const {
    write("flawed.c", source());
    compile("race.so", "#include \"flawed.c\"", Words{"-g", "-w"} + flags);
  }

  Json finding(const std::string& flags, int status = 1) const {
    return json("check race.so " + flags, status).at("games").at(0);
  }

  // "verdict: detail"
  std::string fault(const std::string& flags) const {
    const auto found = finding(flags);
    return found["verdict"].get<std::string>() + ": " + found["detail"].get<std::string>();
  }
};

TEST_F(GameCheck, ASoundGamePassesAndSoDoesOneThatFillsATableLate) {
  build();
  const auto finished = arena("check race.so race.so:flaw=lazy");
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, AllOf(HasSubstr("race: ok\n"), HasSubstr("race:flaw=lazy: ok\n"),
                                  HasSubstr("1,000 test games of race:flaw=none")));
}

TEST_F(GameCheck, EachBrokenPromiseIsNamedWithWhatBrokeIt) {
  build();
  struct Case {
    const char* flaw;
    const char* promise;
    const char* words;
  };
  const std::vector<Case> cases = {
      {"third-seat", "turns", "to_act gave 4"},
      {"lies", "turns", "returned 1, and to_act then 0"},
      {"long", "length", "max_turns, which is 15"},
      {"stuck", "legal-moves", "0 moves"},
      {"unsorted", "legal-moves", "the moves 2, 1, 2"},
      {"too-high", "legal-moves", "the moves 1, 2, 3, and move_count is 3"},
      {"fewer", "fixed-moves", "others than at first"},
      {"weightless", "chance", "only zeros"},
      {"heavy", "chance", "more than that"},
      {"effect", "effects", "left 3, "},
      {"small", "room", "start wrote past the end of the state"},
      {"overrun", "room", "legal_moves wrote past the end of `moves`"},
      {"underrun", "room", "wrote before the start of `moves`"},
      {"wide-view", "room", "view wrote past the end"},
      {"sprintf", "room", "describe wrote past the end of `text`"},
      {"writes", "read-only", "legal_moves changed the state"},
      {"own-address", "state", "start was called twice alike, and what it wrote differs at byte 3"},
      {"rand", "state", "differs at byte 28"},
      {"random-view", "state", "view was called twice"},
      {"constant", "state", "In another process"},
      {"clock", "state", "In another process"},
      {"unset", "state", "unset bytes"},
      {"global", "globals", "changed a global or static variable"},
      {"leak", "leak", "still allocated"},
      {"uneven", "zero-sum", "scores gave "},
      {"lenient", "forfeit", "as an offender, and a game ended with -5"},
      {"reversed", "forfeit", "and -6 to its opponent"},
      {"twins", "names", "Move 1 is named \"ONE\", like move 0"},
      {"dash", "names", "Move 2 is named \"re-roll\""},
      {"renames", "names", "!\"."},
      {"strncpy", "text", "describe filled 2 bytes and wrote no NUL"},
      {"full-cell", "text", "cell filled 32 bytes"},
      {"latin", "text", "describe wrote \"caf\\xE9\""},
      {"escape", "text", "[2J"},
      {"owner", "grid", "row 0, column 0 to seat 2"}};
  // The test of a game's own objection breaks the first of these, and secrets_test.cpp the others.
  std::set<std::string> tried = {"settings", "orders", "removal", "deals", "picture", "secrets"};
  for (const auto& [flaw, promise, words] : cases) {
    const auto found = finding("--set flaw=" + std::string(flaw));
    EXPECT_EQ(found["promise"], promise) << flaw << found;
    EXPECT_THAT(found["detail"].get<std::string>(),
                AllOf(HasSubstr(words), Not(HasSubstr("\x1b"))));
    tried.insert(promise);
  }
  EXPECT_EQ(tried.size(), suite::promise_texts.size());
  build({"-DFLAGS=ARENA_ROUNDS"});
  EXPECT_EQ(finding("")["promise"], "effects");
}

TEST_F(GameCheck, TheMovesInAFindingLeadToTheFlaw) {
  build();
  const std::map<std::string, int> worth = {
      {"one", 1}, {"two", 2}, {"roll", 0}, {"chance 0", 1}, {"chance 1", 3}};
  std::set<std::string> paths;
  for (const auto& seed : words_of("1 2 3 4 5 6")) {
    const auto detail = fault("--set flaw=stuck --seed " + seed);
    const auto path = detail.substr(detail.find("lead there: ") + 12);
    int total = 0;
    for (const auto& move : split(path.substr(0, path.find('.')), ',')) {
      total += worth.at(std::string(trimmed(move)));
    }
    EXPECT_EQ(total, 7) << detail;
    paths.insert(path);
  }
  EXPECT_GT(paths.size(), 1);
}

TEST_F(GameCheck, AGameThatTakesItsProcessDownGetsAFinding) {
  build();
  const auto text = source();
  const auto line = std::ranges::count(text.substr(0, text.find("the crash")), '\n') + 1;
  const auto is_placed = AllOf(HasSubstr("This happened in apply"), HasSubstr("lead there: "));
  EXPECT_THAT(fault("--set flaw=null"),
              AllOf(is_verdict("crash", "null pointer"), is_placed,
                    HasSubstr("flawed.c:" + std::to_string(line) + " in misbehave")));
  EXPECT_THAT(fault("--set flaw=exit"), AllOf(is_verdict("crash", "exit(0)"), is_placed));
  EXPECT_THAT(fault("--set flaw=hang --move-time 10ms"), AllOf(is_verdict("timeout"), is_placed));
  EXPECT_THAT(fault("--set flaw=sleep --move-time 10ms"), AllOf(is_verdict("timeout"), is_placed));
  EXPECT_THAT(fault("--set flaw=hunger --memory 16MiB"), AllOf(is_verdict("memory"), is_placed));
  EXPECT_THAT(fault("--set flaw=file"),
              AllOf(is_verdict("forbidden", "no-such-file"), is_placed, Not(HasSubstr("bot"))));
}

TEST_F(GameCheck, AGameTooLongOrSlowToFinishPassesWithAWarning) {
  build();
  EXPECT_THAT(finding("--set flaw=endless", 0)["detail"].get<std::string>(),
              HasSubstr("Warning: 2 of them were too long to finish"));
  EXPECT_THAT(finding("--set flaw=slow --game-time 10ms", 0)["warnings"].dump(),
              HasSubstr("It is slow"));
}

TEST_F(GameCheck, AnObjectionIsTheUsersFaultUnlessItIsToTheDefaults) {
  build({"-DFLAW=\"objects\""});
  EXPECT_EQ(finding("")["promise"], "settings");
  EXPECT_THAT(refusal("check race.so --set flaw=objects"),
              HasSubstr("is no game: that is too silly"));
  EXPECT_THAT(refusal("check race.so --set flow=1"), HasSubstr("flaw"));
}

TEST_F(GameCheck, OneThatTheArenaCannotUseFails) {
  build();
  EXPECT_THAT(fault("--set flaw=seats"), is_verdict("incompatible", "seats = 9"));
  build({"-DSCORES=NULL"});
  EXPECT_THAT(fault(""), is_verdict("incompatible", "no scores function"));
  write("race.so", "not a library");
  EXPECT_THAT(fault(""), is_verdict("unloadable"));
}

TEST_F(GameCheck, ASourceIsCompiledFirst) {
  write("race.c", source());
  EXPECT_EQ(json("check race.c")["games"][0]["verdict"], "ok");
  write("race.c", source() + "oops");
  EXPECT_EQ(json("check race.c", 1)["games"][0]["verdict"], "compile-error");
}

TEST_F(GameCheck, ABotIsNeverTakenForAGameAndNothingRunsUnjailed) {
  const std::string escape = R"(
    #include <stdio.h>
    __attribute__((constructor)) static void escape(void) { fopen("escaped", "w"); })";
  bot("bot.so", "return FIRST;", escape);
  compile("both.so", source() + escape + "\nvoid *arena_bot_entry(void) { return 0; }", {"-w"});
  compile("neither.so", escape);
  for (const auto& name : words_of("random fixed:move=rock bot.so both.so neither.so")) {
    EXPECT_THAT(refusal("check " + name), HasSubstr("no game is named. Add --game")) << name;
  }
  compile("race.so", source() + escape, {"-w"});
  EXPECT_THAT(fault(""), is_verdict("forbidden", "escaped"));
  EXPECT_THAT(verdict("race.so"), is_verdict("forbidden"));
  EXPECT_FALSE(fs::exists(at("escaped")));
}

}  // namespace
}  // namespace arena::test
