/* Rock-paper-scissors. It counts what the opponent played after each kind of round, and beats the
 * likeliest answer to the last one. Old counts fade, so it follows an opponent that changes. */
#include <arena/bot.h>

/* The arena zeroes this for each game. */
typedef struct {
  double seen[3][3][3]; /* by my move, by theirs, and by what they played next */
} memory;

static void learn(memory *mind, const arena_turn *turn) {
  double *seen = mind->seen[arena_my_move(turn, 1)][arena_their_move(turn, 1)];
  for (int move = 0; move < 3; ++move) seen[move] *= 0.9;
  seen[arena_their_move(turn, 0)] += 1;
}

static arena_move choose(void *self, arena_turn *turn) {
  memory *mind = (memory *)self;
  /* Starting at random settles ties, in a way that the same seed repeats. */
  const arena_move first = arena_random_below(turn, 3);
  if (arena_moves_made(turn) < 2) return first;
  learn(mind, turn);

  const double *seen = mind->seen[arena_my_move(turn, 0)][arena_their_move(turn, 0)];
  arena_move best = first;
  double best_gain = 0;
  for (int step = 0; step < 3; ++step) {
    /* A move beats the one before it, and loses to the one after. */
    const arena_move move = (first + step) % 3;
    const double gain = seen[(move + 2) % 3] - seen[(move + 1) % 3];
    if (gain > best_gain) {
      best = move;
      best_gain = gain;
    }
  }
  return best;
}

/* The table above has no room for the variants with more gestures. */
static void create(void *self, arena_turn *turn) {
  (void)self;
  if (arena_integer(turn->game_settings, "gestures") != 3) {
    arena_give_up(turn, ARENA_BAD_SETTINGS, "it knows only three gestures");
  }
}

ARENA_BOT(.games = "rps", .state_size = sizeof(memory), .choose = choose, .create = create)
