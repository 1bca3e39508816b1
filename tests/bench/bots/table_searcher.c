/* A Connect Four search with a transposition table of MEBIBYTES in a global variable. It deepens to
 * DEPTH, or without that until its time is up. BIAS changes what it thinks of a position. */
#include <arena/bot.h>

typedef uint64_t board; /* seven bits for each column */

typedef struct {
  board key;
  int16_t value;
  int8_t depth;
  int8_t bound; /* the true value is this way from `value`: -1, 0 or 1 */
  int8_t column;
} entry;

#define ENTRIES (MEBIBYTES * 65536 - 1)
#define WIN 1000
static entry table[ENTRIES];
static int is_late;

static int has_four(board discs) {
  static const int steps[] = {1, 6, 7, 8};
  for (int index = 0; index < 4; ++index) {
    const board pairs = discs & discs >> steps[index];
    if ((pairs & pairs >> 2 * steps[index]) != 0) return 1;
  }
  return 0;
}

static int worth_of(board discs) {
  const board neighbours = discs & (discs >> 7 | discs >> 6 | discs >> 8);
  return BIAS * __builtin_popcountll(discs & UINT64_C(0x3F) << 21) +
         3 * __builtin_popcountll(neighbours);
}

static int value_of(arena_turn *turn, board mine, board all, int depth, int alpha, int beta,
                    int *best) {
  const int order[] = {-1, 3, 2, 4, 1, 5, 0, 6};
  entry *const known = &table[(mine + all) * UINT64_C(0x9E3779B97F4A7C15) % ENTRIES];
  const int first_alpha = alpha;
  int first = -1;
  int most = -2 * WIN;
  *best = -1;
  if (has_four(mine ^ all)) return -WIN - depth;
  if (depth == 0) return worth_of(mine) - worth_of(mine ^ all);
#ifndef DEPTH
  is_late = arena_time_left(turn) == 0;
#endif
  if (known->key == mine + all + 1) {
    *best = first = (int)known->column;
    if (known->depth >= depth && (known->bound == 0 || (known->bound > 0 && known->value >= beta) ||
                                  (known->bound < 0 && known->value <= alpha))) {
      return known->value;
    }
  }
  for (int index = 0; index < 8 && alpha < beta && !is_late; ++index) {
    const int column = index == 0 ? first : order[index];
    int reply = 0;
    if (column < 0 || (index > 0 && column == first) || (all >> (7 * column + 5) & 1) != 0)
      continue;
    const int value = -value_of(turn, mine ^ all, all | (all + ((board)1 << 7 * column)), depth - 1,
                                -beta, -alpha, &reply);
    if (value > most) most = value, *best = column;
    alpha = value > alpha ? value : alpha;
  }
  if (*best < 0 || is_late) return 0;
  *known = (entry){mine + all + 1, (int16_t)most, (int8_t)depth,
                   (int8_t)((most >= beta) - (most <= first_alpha)), (int8_t)*best};
  return most;
}

static arena_move choose(void *self, arena_turn *turn) {
#ifdef DEPTH
  const int deepest = DEPTH;
#else
  /* The first move may take a second, which would be most of a quick game. */
  const int deepest = arena_moves_made(turn) < 2 ? 9 : 42;
#endif
  board mine = 0;
  board all = 0;
  int chosen = arena_legal_move(turn, 0);
  (void)self;
  for (int cell = 0; cell < 42; ++cell) {
    const int seat = arena_board_cell(turn, 5 - cell % 6, cell / 6).seat;
    all |= (board)(seat >= 0) << (cell / 6 * 7 + cell % 6);
    mine |= (board)(seat == turn->seat) << (cell / 6 * 7 + cell % 6);
  }
  is_late = 0;
  for (int depth = 1; depth <= deepest && !is_late; ++depth) {
    int best = -1;
    value_of(turn, mine, all, depth, -2 * WIN, 2 * WIN, &best);
    chosen = is_late ? chosen : best;
  }
  return chosen;
}

ARENA_BOT(.games = "connect4", .choose = choose)
