// Games with more seats, secrets or orders, through the commands that people use.
#include "base/words.hpp"
#include "support/person.hpp"

namespace arena::test {
namespace {

class WiderGames : public PersonAtDesk {
 protected:
  void write_contest(const std::string& game, int seats, const std::string& tournament) const {
    write("arena.toml", "[game]\nname = \"" + game + "\"\nseats = " + std::to_string(seats) +
                            "\n[bots]\nhouse = [\"random\", \"" + game + "-novice\", \"" + game +
                            "-regular\", \"" + game + "-expert\"]\n[tournament]\n" + tournament +
                            "\n");
  }

  // `body` is that of give_orders.
  void commander(const std::string& library, const std::string& body) const {
    compile(library,
            "#include <arena/bot.h>\nstatic int32_t give(void *self, arena_turn *turn, arena_move "
            "*orders) {"
            "(void)self; (void)turn; (void)orders;" +
                body + "}\nARENA_BOT(.games = \"*\", .max_seats = 4, .give_orders = give)");
  }
};

TEST_F(WiderGames, AMatchListsItsBotsInTheOrderGivenAndRandomPlaysEveryGame) {
  const auto bots =
      json("match random cycles-regular cycles-novice --game cycles:seats=3 --games 6")["bots"];
  EXPECT_EQ(column(bots, "name"), Json({"random", "cycles-regular", "cycles-novice"}));
  EXPECT_THAT(refusal("match random random --game cycles:seats=3"),
              HasSubstr("has 3 seats, and you named 2"));
  for (const std::string game : column(json("list")["games"], "name"))
    EXPECT_EQ(column(json("match random random --games 2 --game " + game)["bots"], "forfeits"),
              Json({0, 0}));
}

// Each seat in turn takes a square, which has no text, and scores its move.
TEST_F(WiderGames, EightSeatsWorkInEveryCommand) {
  compile_cpp("eight.so", R"(#include <arena/game.hpp>
    struct Eight {
      static constexpr const char* name = "eight";
      static constexpr std::uint32_t rules_version = 1, ranking = ARENA_RANK_BY_WINS, flags = ARENA_OPEN_INFORMATION;
      static const char* measure(arena::Settings, arena_shape& shape) {
        shape.max_turns = shape.move_count = shape.grid_columns = 8;
        shape.grid_rows = 1;
        return nullptr;
      }
      explicit Eight(arena::Settings) {}
      int seats() const { return 8; }
      arena_seats to_act() const { return turn < 8 ? ARENA_SEAT(turn) : ARENA_GAME_OVER; }
      int legal_moves(int, arena::Move* moves) const {
        for (int move = 0; move < 8; ++move) moves[move] = move;
        return 8;
      }
      void apply(const arena::Move* moves) { points[turn] = moves[turn]; ++turn; }
      arena::Score score(int seat) const { return points[seat]; }
      arena::Score forfeit_score(int seat, bool offender) const { return offender ? -1 : score(seat); }
      void cell(int, int column, arena_cell& cell) const { if (column < turn) cell.seat = column; }
      int turn = 0, points[8] = {};
    };
    ARENA_GAME_CLASS(Eight))");
  std::string bots;
  for (int move = 0; move < 8; ++move) bots += " fixed:move=" + std::to_string(move);
  EXPECT_EQ(json("check eight.so")["games"][0]["verdict"], "ok");
  const auto match = json("match" + bots + " --game eight.so --games 8 --out m.db");
  EXPECT_EQ(column(match["bots"], "beaten"), Json({0, 8, 16, 24, 32, 40, 48, 56}));
  EXPECT_EQ(json("verify m.db")["digest"], match["digest"]);
  const auto last_seats = column(json("export m.db games"), "eighth");
  EXPECT_EQ(std::set(last_seats.begin(), last_seats.end()).size(), 8);
  EXPECT_EQ(json("report m.db --out m.html")["replays"], 8);
  write("record.txt", arena("export m.db record fixed:move=3").out);
  EXPECT_EQ(json("debug fixed:move=3 record.txt --game eight.so")["same_moves"], 1);
  const auto shown = piped("eight.so --against fixed --seat eighth", "7|").out;
  EXPECT_THAT(shown, AllOf(HasSubstr("You win"), Not(testing::ContainsRegex("\\.  +\\.  +\\."))));
}

TEST_F(WiderGames, SharedSoloAndTrustedPlayGiveTheSameGames) {
  for (const std::string match :
       {"poker-novice random poker-expert --game poker:seats=3,hands=5",
        "harvest-expert random harvest-novice --game harvest:seats=3,turns=30",
        "cycles-novice random cycles-regular random --game cycles:seats=4"}) {
    const auto digest = [&](const std::string& flags) {
      return json("match " + match + " --games 12 --seed 1" + flags)["digest"];
    };
    EXPECT_EQ(digest(" --lanes 1"), digest(""));
    EXPECT_EQ(digest(" --trusted"), digest(""));
  }
}

TEST_F(WiderGames, EveryFormatIsPlayedVerifiedAndResumed) {
  for (const std::string format : {"round-robin", "swiss", "knockout"}) {
    write_contest("harvest", 3, "games = 3\nformat = \"" + format + "\"");
    const auto command = "run --seed 1 --set turns=120 --out " + format + ".db";
    const auto played = json(command);
    EXPECT_EQ(played["standings"].back()["name"], "random") << format;
    EXPECT_EQ(json("verify " + format + ".db")["digest"], played["digest"]);
    EXPECT_THAT(arena(command.c_str()).out, HasSubstr("(0 played now)"));
  }
}

TEST_F(WiderGames, ShardsMergeIntoTheWholeContest) {
  write_contest("poker", 3, "games = 6");
  const std::string command = "run --seed 1 --set hands=4 --out ";
  for (const std::string shard : {"1", "2"}) json(command + shard + ".db --shard " + shard + "/2");
  EXPECT_EQ(arena("merge 1.db 2.db --out merged.db").status, 0);
  EXPECT_EQ(json("standings merged.db")["digest"], json(command + "whole.db")["digest"]);
}

TEST_F(WiderGames, AForfeitTakesOneSeatOutAndTheOthersPlayOn) {
  bot("quitter.so", "return arena_moves_made(turn) == 5 ? -7 : 1;", "", ".max_seats = 3");
  const auto bots = json(
      "match quitter.so poker-novice poker-regular --game poker:seats=3,hands=20 "
      "--games 3 --seed 1 --out m.db")["bots"];
  EXPECT_EQ(column(bots, "forfeits"), Json({3, 0, 0}));
  EXPECT_EQ(bots[0]["score"], -3 * 20 * 200);
  EXPECT_EQ(bots[0]["beaten"], 0);
  EXPECT_THAT(json("replay m.db 1").back()["board"], HasSubstr("Hand 20 of 20"));
  EXPECT_EQ(arena("verify m.db").status, 0);
  EXPECT_THAT(split(arena("export m.db games").out, '\n').at(0), HasSubstr("third_forfeit"));
}

// A table of release 0.1.0 ends before max_seats. Whatever lies behind it must not be read.
TEST_F(WiderGames, AReleasedBotIsSeatedOnlyWithTwoSeatsAndSingleMoves) {
  compile("old.so", R"(#include <arena/bot.h>
    static arena_move choose(void *self, arena_turn *turn) { (void)self; return turn->legal[0]; }
    static int32_t give(void *self, arena_turn *turn, arena_move *orders) { return !self + !turn + !orders; }
    ARENA_EXPORT const arena_bot *arena_bot_entry(void) {
      static const arena_bot table = {{ARENA_BOT_MAGIC, 1, offsetof(arena_bot, max_seats), 0}, .games = "*",
                                      .choose = choose, .max_seats = 8, .flags = 64, .give_orders = give};
      return &table;
    })");
  EXPECT_THAT(verdict("old.so", "poker:hands=3"), is_verdict("ok"));
  EXPECT_THAT(verdict("old.so", "poker:seats=3"), is_verdict("incompatible", "up to 2 seats"));
  EXPECT_THAT(verdict("old.so", "harvest"), is_verdict("incompatible", "lists of orders"));
  bot("newer.so", "return FIRST;", "", ".flags = 64");
  EXPECT_THAT(verdict("newer.so", "rps"), is_verdict("incompatible", "flag"));
}

TEST_F(WiderGames, AMalformedListOfOrdersIsAnIllegalMoveThatSaysWhy) {
  for (const auto& [body, words] : std::map<std::string, std::string>{
           {"return -1;", "-1 orders, and it may have 0 to 48"},
           {"return 2000000000;", "2,000,000,000 orders"},
           {"orders[0] = 0; orders[1] = 9; return 2;", "item 1 of the list, counted from 0, is 9"},
           {"orders[0] = -5; return 1;", "is -5"},
           {"for (int i = 0; i < 5; ++i) orders[i] = 0;\nreturn 5;", "5 orders for 4 pieces"},
           {"orders[0] = 1; return 1;", "piece 0 is a base"}}) {
    commander("bad.so", body);
    EXPECT_THAT(verdict("bad.so", "harvest:seats=3"), is_verdict("illegal-move", words));
  }
}

TEST_F(WiderGames, AWrongTypeOfViewIsAVerdictAndNoCrash) {
  compile_cpp("wrong.so", R"(#include <arena/bot.hpp>
    struct Wrong { int choose(arena::Turn& turn) { return turn.view<int>(); } };
    ARENA_BOT_CLASS(Wrong, "poker"))");
  EXPECT_THAT(verdict("wrong.so", "poker"), is_verdict("crash", "type of view is not the game's"));
}

TEST_F(WiderGames, ABotSeesItsViewInObserveAndFinishAndNoPrivateMove) {
  compile_cpp("spy.so", R"(#include <arena/games/harvest.h>
    #include <arena/bot.hpp>
    struct Spy {
      static constexpr int max_seats = 3;
      int turns = 0;
      std::vector<int> give_orders(arena::Turn&) { return {}; }
      void observe(arena::Turn& turn, const arena::Move* moves) {
        for (int seat = 0; seat < 3; ++seat) {
          if (seat != turn.seat() && (moves[seat] != arena::no_move || turn.move_of(seat) != arena::no_move)) throw 1;
        }
        turns += moves[turn.seat()] == 0;
        if (turn.view<harvest_view>().turn != turns) throw 2;
      }
      void finish(arena::Turn& turn, const arena::Outcome&) {
        if (turn.view<harvest_view>().turn != 7 || turns != 7) throw 3;
      }
    };
    ARENA_BOT_CLASS(Spy, "harvest"))");
  EXPECT_EQ(json("match spy.so random random --game harvest:seats=3,turns=7 --games 6")["bots"][0]
                                                                                       ["forfeits"],
            0);
}

TEST_F(WiderGames, ARecordOfOrdersLeadsDebugToTheSameFault) {
  write("late.c",
        "#include <arena/bot.h>\nstatic int32_t give(void *self, arena_turn *turn, arena_move "
        "*orders) {\n"
        "(void)self; if (arena_moves_made(turn) == 12) return 99;\nreturn "
        "arena_random_orders(turn, orders); }\n"
        "ARENA_BOT(.games = \"*\", .max_seats = 4, .give_orders = give)");
  json("match late.c random harvest-novice --game harvest:seats=3,turns=20 --games 3 --out m.db");
  write("record.txt", arena("export m.db record late").out);
  const auto debugged = arena("debug late.c record.txt");
  EXPECT_THAT(debugged.out + debugged.err, AllOf(HasSubstr("99 orders"), HasSubstr("move 13")));
}

TEST_F(WiderGames, APersonSeesOnlyTheirOwnCardsAndTypesARaiseByItsAmount) {
  const auto shown =
      piped("poker:seats=3 --against poker-novice --against random --seed 1", "10|quit|").out;
  EXPECT_THAT(shown, AllOf(HasSubstr("you played raise 10."), HasSubstr("Seat 1 ?? ??"),
                           HasSubstr("Seat 2 ?? ??")));
}

TEST_F(WiderGames, APersonIsShownAShowdownBeforeTheNextHand) {
  const auto shown =
      piped("poker:hands=2 --against fixed:move=call --seed 1", "call|call|call|call|quit|").out;
  EXPECT_THAT(shown, testing::ContainsRegex("Hand 1 of 2[^?]*Seat 1 [2-9JQKA1][^?]*Hand 2 of 2"));
}

TEST_F(WiderGames, APersonsGameOfOrdersIsSavedAndResumed) {
  const std::string game = "harvest:seats=3,turns=4 --against harvest-novice --seed 1";
  const auto whole = played(game, "worker up|wait down down|worker|wait|");
  EXPECT_EQ(piped(game + " --save saved.txt", "worker up|wait down down|").status, 0);
  EXPECT_EQ(column(played("--save saved.txt", "worker|wait|")["bots"], "score"),
            column(whole["bots"], "score"));
  EXPECT_EQ(whole["bots"][0]["score"], 4);
}

TEST_F(WiderGames, AClassIsGradedAtTables) {
  copy_house_bot("cycles-regular", "entries/ann.so");
  copy_house_bot("random", "entries/bob.so");
  write("arena.toml",
        "[game]\nname = \"cycles\"\nseats = 3\n[bots]\nhouse = [\"cycles-novice\"]\n"
        "[tournament]\nformat = \"gauntlet\"\ngames = 12\n");
  json("run --bots entries --seed 1 --out class.db --work-budget 200");
  write("roster.csv", "ID,Name,Bot\nann,Made Up,\nbob,Made Up,\n");
  const auto marks =
      column(json("grade class.db --roster roster.csv --out marks.csv")["marks"], "mark");
  EXPECT_GT(marks[0], 70);
  EXPECT_EQ(marks[1], 40);
}

}  // namespace
}  // namespace arena::test
