// Perfect tic-tac-toe. TASTE picks among the moves that keep the best result:
// 0 the lowest, 1 the highest, 2 any, 3 the one that leaves the opponent the fewest ways to go
// wrong.
#include <arena/bot.h>

// `mine` and `theirs` have a bit for each cell.
static int has_line(int marks) {
  static const int lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
  for (int line = 0; line < 8; ++line) {
    if ((marks & lines[line]) == lines[line]) return 1;
  }
  return 0;
}

// For the seat that is to move: 1, 0 or -1.
static int value_of(int mine, int theirs, int at_least, int at_most) {
  if (has_line(theirs)) return -1;
  if ((mine | theirs) == 0777) return 0;
  for (int cell = 1; cell < 0777 && at_least < at_most; cell *= 2) {
    if ((mine | theirs) & cell) continue;
    const int value = -value_of(theirs, mine | cell, -at_most, -at_least);
    if (value > at_least) at_least = value;
  }
  return at_least;
}

static int losing_moves(int mine, int theirs) {
  int count = 0;
  for (int cell = 1; cell < 0777; cell *= 2) {
    if (!((mine | theirs) & cell)) count += value_of(theirs, mine | cell, 0, 1) > 0;
  }
  return count;
}

static arena_move choose(void* self, arena_turn* turn) {
  const int mine = ((int*)self)[turn->seat];
  const int theirs = ((int*)self)[1 - turn->seat];
  arena_move best = ARENA_NO_MOVE;
  int best_worth = -1000;
  for (int move = 0; move < 9; ++move) {
    if ((mine | theirs) >> move & 1) continue;
    const int after = mine | 1 << move;
    const int liking = TASTE == 0   ? -move
                       : TASTE == 1 ? move
                       : TASTE == 2 ? (int)arena_random_below(turn, 50)
                                    : -losing_moves(theirs, after);
    const int worth = -100 * value_of(theirs, after, -1, 1) + liking;
    if (worth > best_worth) {
      best = move;
      best_worth = worth;
    }
  }
  return best;
}

static void observe(void* self, arena_turn* turn, const arena_move* moves) {
  (void)turn;
  for (int seat = 0; seat < 2; ++seat) {
    if (moves[seat] != ARENA_NO_MOVE) ((int*)self)[seat] |= 1 << moves[seat];
  }
}

ARENA_BOT(.games = "tictactoe", .state_size = 2 * sizeof(int), .choose = choose, .observe = observe)
