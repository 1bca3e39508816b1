#include <csignal>
#include <thread>

#include "support/person.hpp"

namespace arena::test {
namespace {

class TerminalPlay : public PersonAtDesk {};

TEST_F(TerminalPlay, GoesFromTheMenuToAWinOnABoardInColour) {
  Process game(at_terminal(""));
  EXPECT_THAT(game.read_until("number> "), AllOf(HasSubstr("connect4"), HasSubstr("tictactoe")));
  game.type("TicTacToe\n");
  EXPECT_THAT(game.read_until("number> "), AllOf(HasSubstr("mcts"), HasSubstr("person")));
  game.type("fixed\n");
  for (const auto* move : {"3\n", "4\n", "5\n"}) {
    EXPECT_THAT(game.read_until("Your move"), HasSubstr("\x1b[H\x1b[J"));
    game.type(move);
  }
  const auto finished = game.wait();
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, AllOf(HasSubstr(repeated("  \x1b[1;33mX\x1b[0m", 3)),
                                  HasSubstr(repeated("  \x1b[1;36mO\x1b[0m", 2)),
                                  HasSubstr("You win"), HasSubstr("Summary")));
}

TEST_F(TerminalPlay, QuitCtrlCAndCtrlDPrintTheSummary) {
  for (const auto* keys : {"quit\n", "sci\x03", "\x04"}) {
    Process game(at_terminal("rps --against fixed:move=rock"));
    game.read_until("Your move");
    game.type("石头\n布\n");
    game.read_until("Round 2");
    game.read_until("Your move");
    game.type(keys);
    const auto finished = game.wait();
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, testing::ContainsRegex("Summary.*\nyou +0 +0 +0 +0 +1\r"));
  }
}

TEST_F(TerminalPlay, ThePersonHasNoClock) {
  bot("calm.so", "return 0;");
  Process game(at_terminal("rps:rounds=1 --against calm.so --move-time 50ms --game-time 50ms"));
  game.read_until("Your move");
  // Past all that a bot may sleep, too.
  std::this_thread::sleep_for(std::chrono::milliseconds(1200));
  game.type("paper\n");
  EXPECT_THAT(game.wait().out, AllOf(HasSubstr("You win"), Not(HasSubstr("forfeit"))));
}

TEST_F(TerminalPlay, TwoPeoplesSimultaneousMovesAreHiddenUntilBothHaveMoved) {
  Process game(at_terminal("rps --against person"));
  game.read_until("player 1, your move");
  game.type("ＲＯＣＣ\n石头\n");
  EXPECT_THAT(game.read_until("player 2, your move"),
              AllOf(HasSubstr("not exactly one legal move"), Not(HasSubstr("Ｒ")),
                    Not(HasSubstr("石头")), Not(HasSubstr("100%")), Not(HasSubstr("played"))));
  game.type("布\n");
  EXPECT_THAT(game.read_until("player 1, your move"),
              AllOf(HasSubstr("player 1 played \x1b[1;33mrock"), Not(HasSubstr("布"))));
  EXPECT_FALSE(game.shows_typing());
  game.type("\x03");
  EXPECT_EQ(game.wait().status, 0);
  EXPECT_TRUE(game.shows_typing());
}

TEST_F(TerminalPlay, MovesInTurnAreNotHidden) {
  Process game(at_terminal("nim --against person"));
  game.read_until("player 1, your move");
  EXPECT_TRUE(game.shows_typing());
}

TEST_F(TerminalPlay, NoColorMeansNoEscapeCodes) {
  auto plain = at_terminal("connect4 --against random");
  plain.before_exec = [] { setenv("NO_COLOR", "1", 1); };
  Process game(plain);
  game.type("3\nquit\n");
  EXPECT_THAT(game.wait().out, AllOf(HasSubstr("  X"), Not(HasSubstr("\x1b"))));
}

TEST_F(TerminalPlay, AGamesEndStaysOnTheScreenUntilThePersonGoesOn) {
  Process game(at_terminal("nim:coins=1 --against random --games 2"));
  game.type("1\n");
  EXPECT_THAT(game.read_until("Press Enter"), Not(HasSubstr("game 2 of 2")));
  game.type("\n");
  EXPECT_THAT(game.wait().out, HasSubstr("2 games of nim"));
}

TEST_F(TerminalPlay, NoMoveIsLostToAKillAndNoFileIsPlayedTwiceAtOnce) {
  const std::string line = "rps --against markov --seed 3";
  {
    Process game(at_terminal(line + " --save game.txt"));
    game.type("r\np\nr\n");
    game.read_until("Round 3");
    EXPECT_THAT(refusal("play --save game.txt"), HasSubstr("another `arena play` is using it"));
  }
  EXPECT_EQ(played("--save game.txt", "p|"), played(line, "r|p|r|p|"));
}

TEST_F(TerminalPlay, AWorkerThatTheMachineKillsIsReplacedAndIsNoForfeit) {
  const std::string line = "rps:rounds=3 --against markov --seed 3";
  Process game(at_terminal(line));
  game.type("r\n");
  game.read_until("Round 1");
  kill(children_of(children_of(game.pid()).at(0)).at(0), SIGKILL);
  game.type("p\ns\n");
  EXPECT_THAT(game.wait().out, HasSubstr(played(line, "r|p|s|")["digest"].get<std::string>()));
}

}  // namespace
}  // namespace arena::test
