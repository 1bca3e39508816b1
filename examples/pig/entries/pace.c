/* Pig. A roll risks the pot one time in six, and otherwise adds 4 on average, so it pays up to a
 * pot of 20. This bot dares more when it is behind, and goes for the win once either seat is close.
 */
#include <arena/bot.h>

enum { HOLD, ROLL };

static arena_move choose(void *self, arena_turn *turn) {
  /* The game's grid has a row for each seat: what it has banked, then its pot. */
  const int64_t mine = arena_board_cell(turn, turn->seat, 0).value;
  const int64_t theirs = arena_board_cell(turn, arena_their_seat(turn), 0).value;
  const int64_t pot = arena_board_cell(turn, turn->seat, 1).value;
  const int64_t close = arena_integer(turn->game_settings, "target") - 30;
  (void)self;
  if (pot == 0 || mine > close || theirs > close) return ROLL;
  return pot < 21 + (theirs - mine) / 8 ? ROLL : HOLD;
}

ARENA_BOT(.games = "pig", .choose = choose)
