// The textbook's Connect Four: alpha-beta over TASTE turns, which then values each disc by the
// number of lines that pass through its square.
#include <arena/bot.h>
#include <stdint.h>

typedef struct {
  uint64_t mover, other;  // 7 bits to a column, the top one unused
  int heights[7];
  int lead;  // of the mover
} board;

static int has_line(uint64_t discs) {
  static const int steps[] = {1, 6, 7, 8};
  for (int way = 0; way < 4; ++way) {
    const uint64_t pairs = discs & discs >> steps[way];
    if (pairs & pairs >> 2 * steps[way]) return 1;
  }
  return 0;
}

static board after(board at, int column) {
  static const int lines[3][7] = {
      {3, 4, 5, 7, 5, 4, 3}, {4, 6, 8, 10, 8, 6, 4}, {5, 8, 11, 13, 11, 8, 5}};
  const int row = at.heights[column]++;
  const uint64_t moved = at.mover | (uint64_t)1 << (7 * column + row);
  at.mover = at.other;
  at.other = moved;
  at.lead = -at.lead - lines[row < 3 ? row : 5 - row][column];
  return at;
}

static int value_of(board at, int depth, int at_least, int at_most, arena_move* best) {
  static const int columns[] = {3, 2, 4, 1, 5, 0, 6};
  if (has_line(at.other)) return -1000 - depth;
  if (__builtin_popcountll(at.mover | at.other) == 42) return 0;
  if (depth == 0) return at.lead;
  for (int index = 0; index < 7 && at_least < at_most; ++index) {
    if (at.heights[columns[index]] == 6) continue;
    const int value = -value_of(after(at, columns[index]), depth - 1, -at_most, -at_least, 0);
    if (value <= at_least) continue;
    at_least = value;
    if (best) *best = columns[index];
  }
  return at_least;
}

static arena_move choose(void* self, arena_turn* turn) {
  (void)turn;
  arena_move best = ARENA_NO_MOVE;
  value_of(*(board*)self, TASTE, -2000, 2000, &best);
  return best;
}

static void observe(void* self, arena_turn* turn, const arena_move* moves) {
  (void)turn;
  *(board*)self = after(*(board*)self, moves[0] != ARENA_NO_MOVE ? moves[0] : moves[1]);
}

ARENA_BOT(.games = "connect4", .state_size = sizeof(board), .choose = choose, .observe = observe)
