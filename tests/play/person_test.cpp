#include "support/person.hpp"

#include <set>

#include "base/words.hpp"

namespace arena::test {
namespace {

using testing::ContainsRegex;

class PipedPlay : public PersonAtDesk {};

TEST_F(PipedPlay, GivesWhatAMatchGivesForABotThatMakesThePersonsMoves) {
  bot("you.so", "return arena_moves_made(turn) % 5 % 2;");
  // As an entrant, because a match gives a house bot the dice that it has against everybody.
  copy_house_bot("random", "rival.so");
  for (const std::string game : {"rps --set rounds=10", "ipd --set rounds=10"}) {
    const auto flags = " --seed 5 --games 2 --game " + game;
    // In a match, the name that sorts first starts.
    auto result = played("--against rival.so --seat second" + flags, repeated("0|1|0|1|0|", 4));
    EXPECT_EQ(result["finished"], true);
    result.erase("finished");
    EXPECT_EQ(result, json("match you.so rival.so" + flags));
  }
}

TEST_F(PipedPlay, TakesNamesInitialsNumbersAndTheGamesOwnSpellings) {
  const auto result = played("rps --against fixed:move=rock",
                             "rock|R|0|石头|  Ro\t|ＲＯＣＫ|"
                             "PAPER|p|1|布|１|"
                             "sCiSsOrS|S|2|剪刀");
  EXPECT_EQ(move_counts(result), Json({6, 5, 4}));
  EXPECT_EQ(result["bots"][0]["score"], 5 - 4);
  EXPECT_EQ(move_counts(played("ipd --against fixed", "c|D|合作|背叛|defect")), Json({2, 3}));
}

TEST_F(PipedPlay, AWrongEntryAsksAgainAndCostsNothing) {
  const std::string line = "rps --against random --seed 1 --set rounds=2 --set gestures=5";
  const auto wrong = "stone|5|-1|1.0|rock paper||s|\xFF\xFE|99999999999999999999|" +
                     std::string(100'000, 'r') + "|help|\x1b[2J|";
  EXPECT_EQ(played(line, wrong + "sp|" + wrong + "sc|"), played(line, "spock|scissors|"));
  EXPECT_THAT(piped(line, wrong).out,
              AllOf(HasSubstr("\"stone\" is not a move. Type one of: 0 rock, 1 paper"),
                    HasSubstr("\"s\" could be any of 2 scissors, 3 spock."),
                    HasSubstr("石头 for rock"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(piped("tictactoe --against fixed", "4|4|0|").out,
              AllOf(HasSubstr("\"4\" is not legal now"), HasSubstr("\"0\" is not legal now")));
}

TEST_F(PipedPlay, ReadsMovesHoweverTheirFileWasSaved) {
  using namespace std::string_literals;
  for (const auto& moves :
       {"\xEF\xBB\xBFr\r\n\r\n布\r\n"s, "r\r布"s, "\xFF\xFEr\0\r\0\n\0\x03\x5E"s}) {
    EXPECT_EQ(move_counts(played("rps --against fixed", moves)), Json({1, 1, 0}));
  }
}

TEST_F(PipedPlay, StopsAtEndlessNonsenseAndStillGivesTheSummary) {
  for (const std::string source : {"yes nonsense", "yes ''", "cat /dev/zero"}) {
    const auto finished = run({{"sh", "-c",
                                "(echo paper; " + source + ") | " + shell_word(program.string()) +
                                    " play rps --against fixed --json"}});
    EXPECT_EQ(finished.status, 2);
    EXPECT_EQ(Json::parse(finished.out)["bots"][0]["score"], 1);
    EXPECT_NE(finished.err.find("error: standard input"), std::string::npos);
  }
}

TEST_F(PipedPlay, AGameThatIsLeftIsNeitherWonNorLost) {
  for (const std::string entries : {"p|p|", "p|p|QUIT|s|", "p|p|q|s|"}) {
    const auto result = played("rps --against fixed:move=rock", entries);
    EXPECT_EQ(result["finished"], false);
    EXPECT_EQ(result["games"], 0);
    for (const auto* field : {"wins", "draws", "losses", "forfeits"}) {
      EXPECT_EQ(column(result["bots"], field), Json({0, 0}));
    }
    EXPECT_EQ(column(result["bots"], "score"), Json({2, -2}));
  }
  EXPECT_THAT(piped("nim --against random", "").out, HasSubstr("An unfinished game of nim"));
}

TEST_F(PipedPlay, ThePersonTakesEitherSeatAndComesFirstInTheResult) {
  // Of three coins, taken one at a time, the first seat takes the last and loses.
  const std::string nim = "nim --set coins=3 --against fixed:move=1";
  EXPECT_EQ(column(played(nim, "1|1|")["bots"], "wins"), Json({0, 1}));
  EXPECT_EQ(column(played(nim + " --seat Second", "1|")["bots"], "wins"), Json({1, 0}));
  EXPECT_EQ(column(played(nim + " --games 3", "1|1|1|1|1|")["bots"], "wins"), Json({1, 2}));
  const auto two = played("nim --set coins=3 --against person", "2|1|")["bots"];
  EXPECT_EQ(column(two, "name"), Json({"player 1", "player 2"}));
  EXPECT_EQ(column(two, "wins"), Json({1, 0}));
}

TEST_F(PipedPlay, ThePanelKeepsScoreRateStreaksFrequenciesAndRecentRounds) {
  const auto shown = piped("rps --against fixed:move=rock", "p|p|p|s|r|p|p|p|p|s|").out;
  EXPECT_THAT(shown, ContainsRegex("Score +Won +Win rate +Streak +Best +rock +paper +scissors\n"
                                   "you +5 +7 +70% +0 +4 +10% +70% +20%\n"
                                   "fixed:move=rock +-5 +2 +20% +1 +1 +100% +0% +0%\n\n"
                                   "Recent +5 +6 +7 +8 +9 +10\n"
                                   "you +rock +paper +paper +paper +paper +scissors\n"));
}

TEST_F(PipedPlay, NoCommentFollowsItself) {
  for (const std::string entries : {"p|", "r|", "s|", "p|p|s|s|r|r|"}) {
    const auto lines = split(piped("rps --against fixed", repeated(entries, 30)).out, '\n');
    Words comments;
    for (std::size_t line = 0; line < lines.size(); ++line) {
      if (!lines[line].starts_with("Round ")) continue;
      comments.push_back(lines[line + 1]);
      std::erase_if(comments.back(), [](char letter) { return letter >= '0' && letter <= '9'; });
    }
    EXPECT_EQ(std::ranges::adjacent_find(comments), comments.end());
    EXPECT_GE(std::set(comments.begin(), comments.end()).size(), 5);
  }
}

TEST_F(PipedPlay, TheBoardShowsEachMoveWhereItWouldGo) {
  EXPECT_THAT(piped("tictactoe --against fixed", "4|").out,
              HasSubstr("  O  1  2\n  3  X  5\n  6  7  8\n"));
  EXPECT_THAT(piped("connect4:rows=3,columns=4 --against fixed", "2|").out,
              HasSubstr("  .  .  .  .\n  0  .  2  .\n  O  1  X  3\n"));
}

TEST_F(PipedPlay, ChanceIsShownButNotWhatTheBotMeantToPlay) {
  EXPECT_THAT(piped("ipd --set noise=1 --against fixed:move=defect", "c|").out,
              HasSubstr("you played defect (by chance; you chose cooperate), fixed:move=defect "
                        "played cooperate.\n"));
}

TEST_F(PipedPlay, AGameOfOnesOwnBringsItsSpellingsAndKeepsItsSecrets) {
  compile("doors.so", R"(#include <arena/game.h>
    #include <stdio.h>
    static const char *measure(const arena_settings *s, arena_shape *shape) {
      shape->seats = 2; shape->state_size = 4; shape->max_turns = 1; shape->move_count = 2; return 0; }
    static void start(void *at, const arena_settings *s) {}
    static arena_seats to_act(const void *at) { return *(int *)at == 0; }
    static int legal(const void *at, int seat, int *moves) { moves[0] = 0; moves[1] = 1; return 2; }
    static arena_seats apply(void *at, int *moves) { *(int *)at = moves[0] ? 1 : -1; return 0; }
    static void scores(const void *at, arena_score *out) { out[1] = -(out[0] = *(int *)at); }
    static void forfeit(const void *at, arena_seats who, arena_score *out) {}
    #define SAY(...) char *text, uint32_t room) { snprintf(text, room, __VA_ARGS__); }
    static void name(const void *at, int move, SAY(move ? "queen" : "1")
    static void describe(const void *at, SAY("the prize is behind the queen")
    static void spell(const void *at, int move, SAY(move ? "Дама, ♛" : "")
    static void hint(const void *at, int seat, SAY("seat %d sees two doors", seat)
    static const arena_person person = {sizeof person, spell, hint};
    static const void *extension(const char *n) { return strcmp(n, "person/1") ? 0 : &person; }
    ARENA_GAME(.name = "doors", .measure = measure, .start = start, .to_act = to_act,
      .legal_moves = legal, .apply = apply, .scores = scores, .forfeit = forfeit,
      .move_name = name, .describe = describe, .extension = extension))");
  const std::string line = "doors.so --against random";
  for (const std::string entry : {"дАМА", "♛", "q"}) {
    EXPECT_EQ(played(line, entry)["bots"][0]["wins"], 1) << entry;
  }
  EXPECT_EQ(played(line, "1")["bots"][0]["losses"], 1);
  EXPECT_THAT(piped(line + " --save game.txt", "quit").out,
              AllOf(HasSubstr("seat 0 sees two doors"), Not(HasSubstr("prize")),
                    HasSubstr("To continue: arena play doors.so --save game.txt")));
  forget_games();
  EXPECT_THAT(refusal("play --save game.txt"), HasSubstr("runs outside the jail"));
  EXPECT_THAT(piped("doors.so --save game.txt", "q").out, HasSubstr("the prize is behind"));
}

TEST_F(PipedPlay, TheBotIsJailedAndItsFaultIsAForfeit) {
  bot("nosy.so", "if (arena_moves_made(turn) == 1) fopen(\"made\", \"w\"); return 0;");
  bot("stuck.so", "while (arena_moves_made(turn) == 1) {} return 0;");
  bot("wild.so", "return arena_moves_made(turn) * 7;");
  for (const auto& [name, verdict] :
       {std::pair{"nosy", "forbidden"}, {"stuck", "timeout"}, {"wild", "illegal-move"}}) {
    // The person is not asked for a move in a game that is over.
    const auto result = played("rps --against " + std::string(name) + ".so", "s|")["bots"];
    EXPECT_EQ(result[0]["wins"], 1);
    EXPECT_EQ(result[1]["first_forfeit"]["verdict"], verdict);
  }
  EXPECT_FALSE(fs::exists(at("made")));
  EXPECT_EQ(json("play nim --against markov", 1)["bots"][0]["verdict"], "incompatible");
}

TEST_F(PipedPlay, TheLogShowsWhatTheBotPrintedOnlyAfterTheMove) {
  bot("chatty.so",
      R"(if (arena_is_logged(turn)) printf("plan %d\33\n", (int)arena_moves_made(turn));
                      return arena_is_logged(turn);)");
  EXPECT_THAT(
      piped("rps --against chatty.so --log", "r|").out,
      AllOf(HasSubstr("chatty played paper.\n  | plan 0\\x1B\n"), Not(HasSubstr("plan 1"))));
  EXPECT_THAT(piped("rps --against chatty.so", "r|").out, HasSubstr("chatty played rock.\n"));
}

TEST_F(PipedPlay, TheMenuOffersOnlyTheBotsThatPlayTheGame) {
  const auto finished = piped("--json", "chess|99|NIM|markov|fixed:move=2|1|");
  EXPECT_THAT(finished.err, AllOf(HasSubstr("unknown game \"chess\""), HasSubstr("  search  "),
                                  HasSubstr("and the game is nim"), Not(HasSubstr("beat-last")),
                                  HasSubstr("10 coins")));
  EXPECT_EQ(Json::parse(finished.out)["bots"][1]["name"], "fixed:move=2");
  EXPECT_THAT(piped("rps", "1|").out,
              AllOf(HasSubstr("you against beat-last"), Not(HasSubstr("  search  "))));
  EXPECT_EQ(piped("", "quit|").status, 0);
}

TEST_F(PipedPlay, BadUsageIsRefusedBeforeAnythingIsSaved) {
  const std::string play = "play --save game.txt ";
  EXPECT_THAT(refusal(play + "rps markov"), HasSubstr("--against BOT"));
  EXPECT_THAT(refusal(play + "rps --against markof"), HasSubstr("Did you mean \"markov\""));
  EXPECT_THAT(refusal(play + "rps --against markov --seat 1"), HasSubstr("first, second"));
  EXPECT_THAT(refusal(play + "rps --against markov --set round=1"), HasSubstr("\"rounds\""));
  EXPECT_THAT(refusal(play + "rps --game nim"), HasSubstr("named twice"));
  EXPECT_FALSE(fs::exists(at("game.txt")));
}

}  // namespace
}  // namespace arena::test
