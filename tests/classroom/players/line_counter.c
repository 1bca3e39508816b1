// A student's Connect Four: alpha-beta over DEPTH turns, which tries the columns in ORDER. WORTHS
// are those of a disc in the middle column, of its own open lines with two and with three discs,
// and of the opponent's.
#include <arena/bot.h>

typedef struct {
  signed char cells[7][6];  // 1 for its own discs, and -1 for the opponent's
  int heights[7];
} board;

enum { won = 1000000 };

static int worth_of(const board* at) {
  static const int worths[] = {WORTHS};
  static const int ways[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
  int worth = 0;
  for (int square = 0; square < 42; ++square) {
    const int x = square / 6;
    const int y = square % 6;
    if (x == 3) worth += worths[0] * at->cells[x][y];
    for (int way = 0; way < 4; ++way) {
      const int across = ways[way][0];
      const int up = ways[way][1];
      if (x + 3 * across > 6 || y + 3 * up < 0 || y + 3 * up > 5) continue;
      int discs[3] = {0};
      for (int step = 0; step < 4; ++step) ++discs[1 + at->cells[x + step * across][y + step * up]];
      if (discs[0] == 4 || discs[2] == 4) return discs[2] == 4 ? won : -won;
      if (discs[0] == 0 && discs[2] > 1) worth += worths[discs[2] - 1];
      if (discs[2] == 0 && discs[0] > 1) worth -= worths[discs[0] + 1];
    }
  }
  return worth;
}

static int search(board* at, int side, int depth, int low, int high, arena_move* best) {
  static const int orders[3][7] = {
      {3, 2, 4, 1, 5, 0, 6}, {0, 1, 2, 3, 4, 5, 6}, {3, 4, 2, 5, 1, 6, 0}};
  const int worth = side * worth_of(at);
  if (depth == 0 || worth == -won) return worth;
  int is_full = 1;
  for (int index = 0; index < 7 && low < high; ++index) {
    const int column = orders[ORDER][index];
    if (at->heights[column] == 6) continue;
    is_full = 0;
    at->cells[column][at->heights[column]++] = (signed char)side;
    const int value = -search(at, -side, depth - 1, -high, -low, 0);
    at->cells[column][--at->heights[column]] = 0;
    if (value <= low) continue;
    low = value;
    if (best) *best = column;
  }
  return is_full ? 0 : low;
}

static arena_move choose(void* self, arena_turn* turn) {
  (void)turn;
  arena_move best = ARENA_NO_MOVE;
  search(self, 1, DEPTH, -2 * won, 2 * won, &best);
  return best;
}

static void observe(void* self, arena_turn* turn, const arena_move* moves) {
  board* at = self;
  const int seat = moves[0] != ARENA_NO_MOVE ? 0 : 1;
  at->cells[moves[seat]][at->heights[moves[seat]]++] = seat == turn->seat ? 1 : -1;
}

ARENA_BOT(.games = "connect4", .state_size = sizeof(board), .choose = choose, .observe = observe)
