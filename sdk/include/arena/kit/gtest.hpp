// A GoogleTest fixture for a bot. Link the bot's source, the game's source and gtest_main.
//
//   using Blocker = arena::kit::BotTest;
//   TEST_F(Blocker, StopsARow) { EXPECT_EQ(move_after({0, 4, 1}), 2); }
#ifndef ARENA_KIT_GTEST_HPP
#define ARENA_KIT_GTEST_HPP

#include <gtest/gtest.h>

#include <arena/kit/play.hpp>

namespace arena::kit {

// A forfeit fails the test.
class BotTest : public ::testing::Test {
 protected:
  // Plays a game from `setup.position` to its end.
  Played play_against(const Opponent& opponent) const {
    auto played = play(setup, opponent);
    if (!played.forfeit.empty()) ADD_FAILURE() << played.forfeit;
    return played;
  }
  // The opponent plays these moves, and from the first again when they run out.
  Played play_script(const std::vector<Move>& moves) const {
    return play_against(scripted_opponent(moves));
  }

  // The bot's move in the position that these moves lead to; see Setup::position.
  Move move_after(const std::vector<Move>& moves) const {
    auto there = setup;
    there.position = moves;
    return next_move(there);
  }

  // Change it before playing. Its type needs the namespace, as testing::Test has a member Setup.
  kit::Setup setup;
};

}  // namespace arena::kit

#endif
