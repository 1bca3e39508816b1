// Games that the arena has never seen.
#include "support/desk.hpp"

namespace arena::test {
namespace {

class OwnGame : public Desk {
 protected:
  // Chance hides a number from 0 to 4, which only seat 1's view shows. Then both seats guess it.
  void compile_guessing_game(const Words& flags = {}) const {
    compile("guess.so", R"(
      #include <arena/game.h>
      typedef struct { int turn, secret, guess[2]; } state;
      static const char *measure(const arena_settings *settings, arena_shape *shape) {
        shape->seats = SEATS; shape->state_size = sizeof(state); shape->view_size = sizeof(int);
        shape->max_turns = 2; shape->move_count = shape->chance_count = 5;
        return NULL;
      }
      static void start(void *s, const arena_settings *settings) {}
      static arena_seats to_act(const void *s) {
        int turn = ((const state *)s)->turn;
        return turn == 0 ? ARENA_CHANCE : turn == 1 || ENDLESS ? 3 : ARENA_GAME_OVER;
      }
      static int32_t legal_moves(const void *s, int32_t seat, arena_move *moves) {
        for (int move = 0; move < 5; ++move) moves[move] = MOVE;
        return COUNT;
      }
      static void weights(const void *s, uint64_t *w) { for (int n = 0; n < 5; ++n) w[n] = WEIGHT; }
      static arena_seats hide(void *s, int32_t n, arena_move *moves) {
        *(state *)s = (state){1, n};
        return to_act(s);
      }
      static arena_seats apply(void *s, arena_move *moves) {
        memcpy(((state *)s)->guess, moves, 8); ((state *)s)->turn++;
        return to_act(s);
      }
      static void view(const void *s, int32_t seat, void *v) { *(int *)v = seat ? ((state *)s)->secret : -1; }
      static void scores(const void *any, arena_score *out) {
        const state *s = any;
        for (int seat = 0; seat < 2; ++seat) out[seat] = s->turn == 2 && s->guess[seat] == s->secret;
      }
      static void forfeit(const void *s, arena_seats offenders, arena_score *out) { out[0] = out[1] = 0; }
      ARENA_GAME(.name = "guess", .ranking = ARENA_RANK_BY_PAYOFF, .measure = measure, .start = start,
                 .to_act = to_act, .legal_moves = legal_moves, .apply = apply, .scores = scores,
                 .forfeit = forfeit, .chance_weights = weights, .apply_chance = hide, .view = view))",
            words_of("-w -DSEATS=2 -DENDLESS=0 -DMOVE=move -DCOUNT=5 -DWEIGHT=n") + flags);
  }
};

TEST_F(OwnGame, AShippedGameGivenAsAPathPlaysTheSame) {
  write("elsewhere.so", contents_of(shipped_dir / "games/connect4.so"));
  EXPECT_EQ(json("match random pattern --game elsewhere.so:opening=2 --seed 3"),
            json("match random pattern --game connect4 --set opening=2 --seed 3"));
}

TEST_F(OwnGame, EachSeatGetsOnlyItsOwnView) {
  compile_guessing_game();
  // The secret is never 0, whose weight is 0.
  bot("entries/peek.so", R"(
    assert(!turn->rules && turn->view_size == sizeof(int) && (*(int *)turn->view < 0) == !turn->seat);
    return turn->seat ? *(int *)turn->view : 0;)");
  copy_house_bot("fixed", "entries/zero.so");
  const auto standings = json("run --bots entries --game ./guess.so --games 40")["standings"];
  EXPECT_EQ(column(standings, "name"), Json({"peek", "zero"}));
  EXPECT_EQ(column(standings, "score"), Json({20, 0}));
}

TEST_F(OwnGame, AGameThatBreaksTheRulesOfTheAbiStopsTheRunAndBlamesNoBot) {
  for (const auto& [flag, words] : {std::pair{"-DENDLESS=1", "past max_turns"},
                                    {"-DMOVE=4-move", "do not ascend"},
                                    {"-DCOUNT=0", "no move"},
                                    {"-DCOUNT=(__builtin_exit(0),0)", "has crashed"},
                                    {"-DCOUNT=1+legal_moves(s,seat,moves)", "has crashed"},
                                    {"-DWEIGHT=0", "all 0"},
                                    {"-DMOVE=*(volatile int*)0", "has crashed"}}) {
    compile_guessing_game({flag});
    const auto finished = arena("match random fixed --game ./guess.so");
    EXPECT_EQ(finished.status, 3) << flag;
    EXPECT_THAT(finished.err, AllOf(HasSubstr(words), HasSubstr("No bot is to blame")));
  }
}

TEST_F(OwnGame, OneThatCannotBeUsedIsBadInput) {
  compile_guessing_game({"-DSEATS=9"});
  EXPECT_THAT(refusal("check random --game guess.so"),
              HasSubstr("seats = 9, and the arena needs 2 to 8"));
  copy_house_bot("random", "bot.so");
  EXPECT_THAT(refusal("check random --game bot.so"), HasSubstr("It is a bot, not a game"));
}

}  // namespace
}  // namespace arena::test
