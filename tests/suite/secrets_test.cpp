// `arena check` on games with one line changed, to give a secret away or to break a rule.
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

TEST_F(ChangedKuhn, DealsMustNotFall) {
  EXPECT_THAT(fault_after("{ return played_; }", "{ return played_ % 5; }"),
              is_verdict("deals", "It fell to 0"));
}

// A game of three seats and orders, which breaks a promise if a macro tells it to.
constexpr const char* march = R"(#include <arena/game.hpp>
struct March {
  static constexpr const char* name = "march";
  static constexpr std::uint32_t rules_version = 1, ranking = ARENA_RANK_BY_WINS, flags = ARENA_PRIVATE_MOVES;
  struct View { int place, hint; };
  struct Order { int unit, steps; };
  static const char* measure(arena::Settings, arena_shape& shape) {
    shape.max_turns = 9; shape.move_count = 3; shape.max_orders = 2;
    return nullptr;
  }
  explicit March(arena::Settings) {}
  int seats() const { return 3; }
  arena_seats to_act() const { return turn < 9 ? 7 & ~out : ARENA_GAME_OVER; }
  void remove_seat(int seat) { out |= FORGETS ? 0 : ARENA_SEAT(seat); }
  void view(int seat, View& view) const { view = {places[seat], LEAKS ? places[(seat + 1) % 3] : 0}; }
  static std::string check_orders(const View&, int, const std::vector<Order>& orders) {
    return !orders.empty() && orders[0].unit == 2 ? "there is no unit 2" : "";
  }
  static std::vector<Order> random_orders(const View&, int, arena::Random& random) {
    return {{random.below(STRAYS ? 3 : 2), random.below(3)}};
  }
  void apply_orders(const std::vector<Order>* orders) {
    for (int seat = 0; seat < 3; ++seat) for (auto order : orders[seat]) places[seat] += order.steps;
    ++turn;
  }
  arena::Score score(int seat) const { return places[seat]; }
  arena::Score forfeit_score(int seat, bool offender) const { return offender ? -1 : score(seat); }
  int turn = 0, places[3] = {};
  arena_seats out = 0;
};
ARENA_GAME_CLASS(March))";

class GameOfOrders : public Desk {
 protected:
  void build(const std::string& flaw) const {
    Words flags = {"-w", "-O0"};
    for (const std::string name : {"FORGETS", "LEAKS", "STRAYS"})
      flags.push_back("-D" + name + (name == flaw ? "=1" : "=0"));
    compile_cpp("march.so", march, flags);
  }
};

TEST_F(GameOfOrders, IsCheckedForLeakedOrdersIllegalRandomOnesAndSeatsThatReturn) {
  for (const auto& [flaw, promise] :
       {std::pair{"LEAKS", "secrets"}, {"STRAYS", "orders"}, {"FORGETS", "removal"}}) {
    build(flaw);
    EXPECT_EQ(json("check march.so", 1)["games"][0]["promise"], promise);
  }
}

TEST_F(GameOfOrders, TakesOnlyWholeOrdersAndShowsThemApart) {
  build("");
  EXPECT_EQ(json("check march.so")["games"][0]["verdict"], "ok");
  for (const auto& [count, words] : {std::pair{"3", "each order takes 2 numbers"},
                                     {"4", "no unit 2.\nIt gave [2 1, 0 0]"},
                                     {"6", "3 orders, and it may have 0 to 2"}}) {
    compile("bot.so",
            std::string("#include <arena/bot.h>\nstatic int32_t give(void *self, arena_turn *turn, "
                        "arena_move *orders) {"
                        "(void)self; (void)turn; orders[0] = 2; orders[1] = 1; return ") +
                count + "; }\nARENA_BOT(.games = \"march\", .max_seats = 3, .give_orders = give)");
    EXPECT_THAT(verdict("bot.so", "march.so"), is_verdict("illegal-move", words));
  }
}

TEST_F(ChangedKuhn, AMalformedFrameIsNamedByTheCheck) {
  const std::string table = "picture.rectangle(0, 0, 400, 240, 0x1E5C3A);";
  for (const auto& [line, words] : std::map<std::string, std::string>{
           {"for (int i = 0; i < 10'001; ++i) picture.circle(0, 0, 1, 0);", "10,000"},
           {"picture.circle(0, 2'000'000'000, 1, 0);", "ARENA_MAX_COORDINATE"},
           {"picture.circle(0, 0, 1, arena::seat_colour(2));", "colour"},
           {"picture.circle(0, 0, 1, 0).id = picture.circle(0, 0, 1, 0).id = 5;", "id"}}) {
    EXPECT_THAT(fault_after(table, line), is_verdict("picture", words));
  }
}

TEST_F(ChangedKuhn, AMalformedFrameStopsAReportAndBlamesTheGame) {
  build("picture.rectangle(0, 0, 400, 240, 0x1E5C3A);",
        "picture.circle(0, 0, 1, 0).kind = played_ == 90 ? 77 : 2;");
  json("match random random --game kuhn.so --games 2 --out m.db");
  const auto finished = arena("report m.db --out m.html");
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
  json("match fixed:move=bet fixed:move=bet --game kuhn.so:hands=2 --games 1 --seed 1 --out m.db");
  EXPECT_EQ(column(json("export m.db moves"), "first_move"),
            Json({"bet", nullptr, nullptr, "bet"}));
  EXPECT_THAT(arena("replay m.db 1").out,
              testing::ContainsRegex("4\\. fixed:move=bet(#2)?: bet \\(hidden\\)"));
}

TEST_F(ChangedKuhn, AGamesFolderGivesItsRulesHeaderAndStarterToEntrants) {
  fs::copy(source_dir / "examples/kuhn", at("kuhn"), fs::copy_options::recursive);
  ASSERT_EQ(arena("new mine --game kuhn/").status, 0);
  EXPECT_THAT(contents_of(at("mine/README.md")), HasSubstr("a jack, a queen and a king"));
  EXPECT_EQ(contents_of(at("mine/bot.cpp")), contents_of(at("kuhn/starter/bot.cpp")));
  fs::copy(at("mine/bot.cpp"), at("alone.cpp"));
  EXPECT_THAT(verdict("alone.cpp", "kuhn/"), is_verdict("ok"));
}

}  // namespace
}  // namespace arena::test
