// The marks in the contests that `arena new --contest` writes.
#include <fmt/core.h>

#include "support/class_desk.hpp"

namespace arena::test {
namespace {

class DefaultMarks : public ClassDesk {
 protected:
  // Names begin with "best" or "mindless" for those kinds of bots, and "better1", "better2" and so
  // on for those between, in rising order.
  void enter(const std::string& name, const std::string& source) const {
    write("cup/entries/" + name + ".c", source);
  }
  void enter_house_bot(const std::string& name, const std::string& bot) const {
    copy_house_bot(bot, "cup/entries/" + name + ".so");
  }
  void enter_player(const std::string& name, int taste, const std::string& more = "") const {
    enter(name, fmt::format("#define TASTE {}\n{}\n{}", taste, more,
                            contents_of(source_dir / "tests/classroom/players" / (game_ + ".c"))));
  }
  void enter_playing(const std::string& name, const std::string& move) const {
    enter(name, fmt::format(R"(#include <arena/bot.h>
      static arena_move choose(void* self, arena_turn* turn) {{ {}; }}
      ARENA_BOT(.games = "*", .choose = choose))",
                            move));
  }
  // Where its move is illegal, it takes the legal one with the index `otherwise`.
  void enter_constant(int move, const std::string& name, const std::string& otherwise) const {
    enter_playing(fmt::format("mindless{}{}", move, name), fmt::format(R"(
      const int count = arena_legal_count(turn);
      for (int i = 0; i < count; ++i) if (arena_legal_move(turn, i) == {0}) return {0};
      return arena_legal_move(turn, {1}))",
                                                                       move, otherwise));
  }
  void enter_starter(const std::string& language) const {
    json(fmt::format("new cup/entries/mindless{0} --game {1} --lang {0}", language, game_));
  }

  void begin(const std::string& game) {
    game_ = game;
    json("new cup --contest --game " + game);
  }

  void enter_a_few(const std::string& game) {
    begin(game);
    enter_starter("c");
    // The constant move that does best.
    const std::map<std::string, int> moves = {
        {"rps", 1}, {"ipd", 0}, {"tictactoe", 4}, {"nim", 3}, {"connect4", 3}};
    enter_constant(moves.at(game), "any", "arena_random_below(turn, count)");
    if (game == "rps") {
      enter_house_bot("better1", "beat-last");
      enter_house_bot("better2", "markov");
      enter_house_bot("best", "champion");
    } else if (game == "ipd") {
      enter_playing("better1",
                    "return arena_their_move(turn, 0) == 1 && arena_random_below(turn, 3) == 0");
      enter_house_bot("best", "tit-for-tat");
    } else if (game == "nim") {
      enter_player("better1", 0, "#define SIGHT 4");
      enter_player("better2", 0, "#define SIGHT 8");
      enter_player("best", 1);
    } else {
      enter_house_bot("better1", "heuristic");
      enter_player("best", game == "connect4" ? 6 : 3);
    }
  }

  void enter_many(const std::string& game) {
    enter_a_few(game);
    enter_starter("cpp");
    enter_starter("rust");
    const std::map<std::string, int> moves = {
        {"rps", 3}, {"ipd", 2}, {"tictactoe", 9}, {"nim", 4}, {"connect4", 7}};
    for (int move = 0; move < moves.at(game); ++move) {
      enter_constant(move, "lowest", "0");
      if (game != "rps" && game != "ipd") enter_constant(move, "highest", "count - 1");
    }
    if (game == "ipd") {
      for (const std::string bot : {"generous-tit-for-tat", "tit-for-two-tats", "grudger"})
        enter_house_bot("best-" + bot, bot);
    } else if (game != "rps") {
      enter_house_bot("bestsearch", "search");
      const std::map<std::string, std::vector<int>> tastes = {
          {"tictactoe", {0, 1, 2}}, {"nim", {0, 2, 3}}, {"connect4", {7}}};
      for (const int taste : tastes.at(game)) enter_player(fmt::format("best{}", taste), taste);
    }
  }

  // By the entries' names.
  Json marks_in(const std::string& flags, const std::string& grade_flags = "") const {
    std::string roster = "ID,Name,Bot\n";
    for (const auto& entry : fs::directory_iterator(at("cup/entries"))) {
      if (entry.path().extension() != ".md") roster += entry.path().stem().string() + ",Made Up,\n";
    }
    write("roster.csv", roster);
    fs::remove(at("class.db"));
    EXPECT_THAT(json("run cup/arena.toml --out class.db " + flags)["rejected"], IsEmpty());
    Json marks = Json::object();
    const auto grading = graded(grade_flags);
    for (const auto& mark : grading["marks"]) marks[mark["id"].get<std::string>()] = mark;
    return marks;
  }

  // In wins, or in the scores of a whole game between two good bots.
  double games_won(const Json& mark) const {
    double won = 0;
    for (const auto& tally : mark["house"]) {
      won += game_ == "rps"   ? tally["score"].get<double>() / 1000
             : game_ == "ipd" ? tally["score"].get<double>() / 600
                              : tally["wins"].get<double>() + tally["draws"].get<double>() / 2;
    }
    return won;
  }

  void expect_fair_marks(const std::string& flags) const {
    SCOPED_TRACE(flags);
    const auto marks = marks_in(flags);
    double weaker = 40;
    for (const auto& [name, one] : marks.items()) {
      const double mark = one["mark"];
      if (name.starts_with("best")) {
        EXPECT_EQ(mark, 100) << name;
      } else if (name.starts_with("mindless")) {
        EXPECT_LT(mark, 50) << name;
      } else {
        EXPECT_GT(mark, std::exchange(weaker, mark)) << name;
      }
      for (const auto& other : marks) {
        // Winning one more game never lowers the mark, and never raises it by much.
        const double lead = games_won(one) - games_won(other);
        if (lead < 0) continue;
        EXPECT_THAT(mark - other["mark"].get<double>(),
                    AllOf(testing::Ge(0), testing::Le(2.5 * lead + 0.01)))
            << name << " and " << other["id"];
      }
    }
  }

  std::string game_;
};

class DefaultMarksOfAGame : public DefaultMarks, public testing::WithParamInterface<std::string> {};
using SlowDefaultMarksOfAGame = DefaultMarksOfAGame;

TEST_P(DefaultMarksOfAGame, RiseFromTrivialToBestPlay) {
  enter_a_few(GetParam());
  expect_fair_marks("--seed 1");
}

TEST_P(SlowDefaultMarksOfAGame, HoldForEveryKindOfBotAndOtherSeeds) {
  enter_many(GetParam());
  for (const char* seed : {"2", "3", "4"})
    expect_fair_marks(std::string("--format gauntlet --seed ") + seed);
}

const auto marked_games = testing::Values("rps", "ipd", "tictactoe", "nim", "connect4");
const auto by_game = [](const auto& test) { return test.param; };
INSTANTIATE_TEST_SUITE_P(, DefaultMarksOfAGame, marked_games, by_game);
INSTANTIATE_TEST_SUITE_P(, SlowDefaultMarksOfAGame, marked_games, by_game);

using SlowDefaultMarks = DefaultMarks;

TEST_F(SlowDefaultMarks, AnUnchangedStarterOfALargerGameEarnsLessThanHalf) {
  for (const std::string game : {"othello", "cycles", "poker", "harvest"}) {
    fs::remove_all(at("cup"));
    begin(game);
    for (const auto* language : {"c", "cpp", "python"}) enter_starter(language);
    enter_house_bot("best", game + "-expert");
    const auto marks = marks_in("--seed 1");
    for (const auto& [name, one] : marks.items()) {
      if (name == "best") {
        EXPECT_EQ(one["mark"], 100) << game;
      } else {
        EXPECT_LT(one["mark"], 50) << game << " " << name;
      }
    }
  }
}

TEST_F(SlowDefaultMarks, TheStarterIsMindlessPlayInHarvestAndThatNeedsACompiler) {
  begin("harvest:turns=60");
  json("new starter --game harvest --lang python");
  const auto without_compiler =
      run({{"env", "CC=none", program, "mark", "starter/", "--config", "cup"}, at(".")});
  EXPECT_EQ(without_compiler.status, 3);
  EXPECT_THAT(without_compiler.err, HasSubstr("compiler"));
  EXPECT_EQ(json("mark starter/ --config cup")["mark"], 40);
}

TEST_F(SlowDefaultMarks, IdenticalFilesGetTheSameMark) {
  begin("connect4");
  // They sort before, among and after the house bots.
  const auto names = words_of("abe ida max sam tom zoe");
  for (const auto& name : names) {
    enter_player(name + "1", 2);
    enter_playing(name + "2", R"(
      const int count = arena_legal_count(turn);
      return arena_legal_move(turn, arena_random_below(turn, 5) ? count / 2 : arena_random_below(turn, count)))");
  }
  const auto expect_alike = [&](const Json& marks) {
    EXPECT_GT(marks["abe1"]["mark"], marks["abe2"]["mark"]);
    for (const auto& name : names) {
      for (const std::string kind : {"1", "2"}) {
        for (const char* field : {"mark", "house"})
          EXPECT_EQ(marks[name + kind][field], marks["abe" + kind][field]) << name << kind;
      }
    }
  };
  expect_alike(marks_in("--format gauntlet --seed 1 --games 11"));
  // Now `grade` plays the games itself.
  write("cup/arena.toml",
        "[game]\nname = \"connect4\"\nopening = 2\n[limits]\nwork_budget = 200\n[bots]\nfolder = "
        "\"entries\"");
  expect_alike(marks_in("--seed 1 --games 1"));
}

TEST_F(SlowDefaultMarks, ReferenceBotsPlayTheSameGamesAsTheEntries) {
  begin("connect4");
  enter_house_bot("model", "search");
  for (int move = 0; move < 7; ++move) enter_constant(move, "", "0");
  enter_house_bot("mindless", "random");
  auto text = contents_of(at("cup/arena.toml"));
  text.insert(text.find("format = \"gauntlet\""), "# ");
  write("cup/arena.toml", text +
                              "[[stage]]\nformat = \"swiss\"\nswiss_rounds = 1\ngames = 1\n"
                              "[[stage]]\nformat = \"gauntlet\"\ngames = 5\n");
  const auto marks = marks_in("--seed 1");
  double low = 0;
  for (const auto& [name, mark] : marks.items()) {
    if (name != "model") low = std::max(low, mark["goals"][0]["value"].get<double>());
  }
  const auto goal = marks["model"]["goals"][0];
  const double high = goal["value"];
  EXPECT_NEAR(goal["from"].get<double>(), low + 0.1 * (high - low), 1e-3);
  EXPECT_NEAR(goal["threshold"].get<double>(), low + 0.8 * (high - low), 1e-3);
}

TEST_F(DefaultMarks, ConnectFourHasAnOpeningUnlessOneIsGiven) {
  json("new one --contest --game connect4:rows=5");
  json("new other --contest --game connect4:opening=0");
  EXPECT_THAT(contents_of(at("one/arena.toml")),
              AllOf(HasSubstr("opening = 2"), HasSubstr("rows = 5")));
  EXPECT_THAT(contents_of(at("one/README.md")), HasSubstr("opening=2"));
  EXPECT_THAT(contents_of(at("other/arena.toml")), HasSubstr("opening = 0"));
}

TEST_F(DefaultMarks, TheGoalFollowsTheGamesParameters) {
  game_ = "rps";
  json("new cup --contest --game rps:rounds=100,gestures=5");
  enter_house_bot("best", "champion");
  enter_house_bot("mindless", "random");
  const auto marks = marks_in("--seed 1");
  EXPECT_EQ(marks["best"]["mark"], 100);
  EXPECT_EQ(marks["mindless"]["mark"], 40);
}

TEST_F(DefaultMarks, AnOwnGameIsMarkedInTheSameWay) {
  json("new own --rules");
  begin("own/");
  enter_house_bot("best", "search");
  enter_house_bot("mindless1", "random");
  enter_house_bot("mindless2", "fixed");
  const auto marks = marks_in("--format gauntlet --seed 1", "--trust-game");
  EXPECT_EQ(marks["best"]["mark"], 100);
  EXPECT_EQ(marks["mindless1"]["mark"], 40);
  EXPECT_EQ(marks["mindless2"]["mark"], 40);
}

TEST_F(DefaultMarks, WhereNoShippedBotPlaysWellTheBestHouseBotSetsTheGoal) {
  // A copy of the game is a teacher's own, for which no good bot is known.
  fs::copy(shipped_dir / "games/rps.so", at("own.so"));
  begin("./own.so:rounds=50");
  enter_house_bot("best", "markov");
  enter_house_bot("mindless", "random");
  copy_house_bot("markov", "cup/solution.so");
  auto text = contents_of(at("cup/arena.toml"));
  write("cup/arena.toml", text.insert(text.find("\"random\""), "\"./solution.so\", "));
  const auto marks = marks_in("--seed 1", "--trust-game");
  EXPECT_EQ(marks["best"]["mark"], 100);
  EXPECT_EQ(marks["mindless"]["mark"], 40);
  EXPECT_THAT(contents_of(at(marks["best"]["feedback"].get<std::string>())),
              HasSubstr("solution gets"));
}

}  // namespace
}  // namespace arena::test
