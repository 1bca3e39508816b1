#include "support/desk.hpp"

namespace arena::test {
namespace {

class Export : public Desk {
 protected:
  Export() {
    json(
        "match pattern:moves=rock-paper-scissors fixed --game rps:rounds=3 --games 2 --out "
        "cycle.db");
  }
};

TEST_F(Export, MovesHaveOneRowARoundWithRunningScores) {
  EXPECT_EQ(arena("export cycle.db moves").out,
            R"(game,turn,first,second,first_move,second_move,first_score,second_score
1,1,fixed,pattern:moves=rock-paper-scissors,rock,rock,0,0
1,2,fixed,pattern:moves=rock-paper-scissors,rock,paper,-1,1
1,3,fixed,pattern:moves=rock-paper-scissors,rock,scissors,0,0
2,1,pattern:moves=rock-paper-scissors,fixed,rock,rock,0,0
2,2,pattern:moves=rock-paper-scissors,fixed,paper,rock,1,-1
2,3,pattern:moves=rock-paper-scissors,fixed,scissors,rock,0,0
)");
}

TEST_F(Export, TheTablesAddUpToEachOther) {
  for (const auto& name : words_of("random fixed pattern")) {
    copy_house_bot(name, "entries/" + name + ".so");
  }
  const auto played =
      json("run --bots entries --game ipd:noise=0.1,stop_chance=0.2 --games 4 --out cup.db");
  std::map<int, Json> last_moves;
  for (const auto& move : json("export cup.db moves")) last_moves[move["game"]] = move;
  std::map<std::string, int> scores;
  std::map<Json, int> wins;
  for (const auto& game : json("export cup.db games")) {
    ++wins[game["winner"]];
    for (const std::string seat : {"first", "second"}) {
      scores[game[seat]] += game[seat + "_score"].get<int>();
      EXPECT_EQ(last_moves.at(game["game"])[seat + "_score"], game[seat + "_score"]);
    }
  }
  const auto standings = json("export cup.db standings");
  ASSERT_EQ(standings.size(), 3);
  for (const auto& row : standings) {
    EXPECT_EQ(row["score"], scores[row["name"]]);
    EXPECT_EQ(row["wins"], wins[row["name"]]);
    for (const auto& [field, value] : row.items()) {
      EXPECT_EQ(named(played["standings"], row["name"])[field], value);
    }
  }
}

TEST_F(Export, NamesStayTextInASpreadsheet) {
  const std::map<std::string, std::string> cells = {{"=1+1", "'=1+1"},
                                                    {"+cmd", "'+cmd"},
                                                    {"-x", "'-x"},
                                                    {"@sum", "'@sum"},
                                                    {" =a", "' =a"},
                                                    {"007", "'007"},
                                                    {"1e5", "'1e5"},
                                                    {"Mar-1", "'Mar-1"},
                                                    {"TRUE", "'TRUE"},
                                                    {"a;=b", "\"a;=b\""},
                                                    {"Doe, \"J\"", R"("Doe, ""J""")"},
                                                    {"a\n=b", "a\\x0A=b"},
                                                    {"team 7", "team 7"},
                                                    {"石头", "石头"}};
  for (const auto& [name, cell] : cells) copy_house_bot("fixed", "entries/" + name + ".so");
  json("run --bots entries --game rps:rounds=1 --games 1 --out cup.db");
  const auto names = column(json("export cup.db standings"), "name");
  for (const auto& table : words_of("standings games moves")) {
    const auto csv = arena(Words{"export", "cup.db", table}).out;
    for (const auto& [name, cell] : cells) {
      EXPECT_THAT(csv, HasSubstr("," + cell + ",")) << table;
      EXPECT_THAT(names, testing::Contains(name));
    }
  }
}

TEST_F(Export, EndsQuietlyWhenItsReaderDoesAndLoudlyOnAFullDisk) {
  json("match random fixed --game rps --out long.db");
  const auto piped = [&](const std::string& rest) {
    return run({{"bash", "-o", "pipefail", "-c", "\"$0\" export long.db moves " + rest, program},
                at(".")});
  };
  const auto cut = piped("| head -n 2");
  EXPECT_EQ(std::pair(cut.status, cut.err), std::pair(0, std::string()));
  EXPECT_EQ(piped("> /dev/full").status, 3);
}

TEST_F(Export, AWrongWordIsNamed) {
  EXPECT_THAT(refusal("export cycle.db move"), HasSubstr("Did you mean \"moves\"?"));
  EXPECT_THAT(refusal("export cycle.db"), HasSubstr("standings|payoffs|games|moves"));
  EXPECT_THAT(refusal("replay cycle.db 3"), HasSubstr("it has 2 games"));
  EXPECT_THAT(refusal("replay cycle.db fixed fxed"), HasSubstr("Did you mean \"fixed\"?"));
  EXPECT_THAT(refusal("standings gone.db"), HasSubstr("\"gone.db\" cannot be read"));
  EXPECT_FALSE(fs::exists(at("gone.db")));
}

using Replay = Desk;

TEST_F(Replay, ShowsEachMoveWithItsBoard) {
  bot("entries/ann.so", "return FIRST;");
  bot("entries/bob.so", "return arena_legal_move(turn, arena_legal_count(turn) - 1);");
  copy_house_bot("random", "entries/abe.so");
  json("run --bots entries --game tictactoe --games 2 --out cup.db");
  const auto text = arena("replay cup.db bob ann 2").out;
  EXPECT_THAT(text, AllOf(testing::StartsWith("Game 6: bob against ann\n"), testing::EndsWith(R"(
   4. ann: 1
      O O .
      . . .
      . X X
   5. bob: 6
      O O .
      . . .
      X X X

bob wins. Score: 1 to -1
)")));
  EXPECT_EQ(arena("replay cup.db 6").out, text);
  const auto last = json("replay cup.db 6").at(4);
  EXPECT_EQ(last["first_move"], "6");
  EXPECT_THAT(last["board"].get<std::string>(), HasSubstr("X X X"));
}

TEST_F(Replay, MarksWhatChanceDid) {
  json("match fixed random --game connect4:opening=1 --games 2 --out opening.db");
  EXPECT_THAT(
      arena("replay opening.db").out,
      AllOf(testing::ContainsRegex(R"(1\. fixed: . \(by chance\))"), HasSubstr("3. fixed: 0\n")));
  json("match fixed fixed --game ipd:noise=0.3 --games 2 --out noise.db");
  EXPECT_THAT(arena("replay noise.db").out,
              AllOf(HasSubstr("fixed: defect (by chance; it chose cooperate),"),
                    HasSubstr("fixed: cooperate,")));
}

}  // namespace
}  // namespace arena::test
