/* A rock-paper-scissors bot that learns in global variables, as contest programs in C do. KIND
 * chooses the method, and SIZE, from 1 to 8, how much it remembers: from bytes to megabytes. */
#include <arena/bot.h>

static int beat(int move) { return (move + 1) % 3; }

static inline int likeliest(arena_turn *turn, const float counts[3]) {
  int best = arena_random_below(turn, 3);
  for (int move = 0; move < 3; ++move) best = counts[move] > counts[best] ? move : best;
  return best;
}

static inline void count(float counts[3], int move, float decay) {
  for (int other = 0; other < 3; ++other) counts[other] *= decay;
  counts[move] += 1;
}

#if KIND == 0
/* Counts the opponent's moves, and forgets old ones. */
static float seen[3];

static int predict(arena_turn *turn, int mine, int theirs) {
  (void)mine;
  count(seen, theirs, 1 - 0.5F / (1 << SIZE));
  return likeliest(turn, seen);
}

#elif KIND == 1
/* Markov chains of each order up to ORDER over the moves of both, which vote. */
#define ORDER (SIZE < 5 ? SIZE : 5)
#define CONTEXTS (ORDER == 1 ? 9 : ORDER == 2 ? 81 : ORDER == 3 ? 729 : ORDER == 4 ? 6561 : 59049)
static float after[ORDER][CONTEXTS][3];
static int context[ORDER];

static int predict(arena_turn *turn, int mine, int theirs) {
  float votes[3] = {0};
  for (int order = 0, contexts = 9; order < ORDER; ++order, contexts *= 9) {
    count(after[order][context[order]], theirs, 1 - 0.02F * SIZE);
    context[order] = (9 * context[order] + 3 * mine + theirs) % contexts;
    for (int move = 0; move < 3; ++move)
      votes[move] += after[order][context[order]][move] * (float)(1 << order);
  }
  return likeliest(turn, votes);
}

#elif KIND == 2 || KIND == 3
/* Looks for the longest earlier stretch of the game that matches the latest moves. */
#define ROUNDS 1024
static int played[3][ROUNDS]; /* its own moves, the opponent's, and both as one number */
static int rounds;

static int end_of_match(const int *moves, int reach, int longest) {
  int best = rounds - 1;
  int best_length = 0;
  for (int end = rounds - 1; end > 0 && end >= rounds - reach && best_length < longest; --end) {
    int length = 0;
    while (length < longest && length < end &&
           moves[end - 1 - length] == moves[rounds - 1 - length])
      ++length;
    if (length > best_length) best = end, best_length = length;
  }
  return best;
}

static void remember(int mine, int theirs) {
  rounds %= ROUNDS;
  played[0][rounds] = mine;
  played[1][rounds] = theirs;
  played[2][rounds++] = 3 * mine + theirs;
}

#if KIND == 2
static int predict(arena_turn *turn, int mine, int theirs) {
  remember(mine, theirs);
  if (arena_random_below(turn, 20) == 0) return arena_random_below(turn, 3);
  return played[1][end_of_match(played[SIZE % 3], 125 * SIZE, 4 + SIZE)];
}
#else
/* Each match gives six guesses, by how many steps the opponent may think ahead. It follows the
 * guess that has lately done best. */
static int guesses[18];
static float merits[18];

static int predict(arena_turn *turn, int mine, int theirs) {
  int best = 0;
  remember(mine, theirs);
  for (int guess = 0; guess < 18; ++guess) {
    const int miss = (3 + theirs - guesses[guess]) % 3;
    merits[guess] = 0.95F * merits[guess] + (float)((miss == 0) - (miss == 2));
    best = merits[guess] > merits[best] ? guess : best;
  }
  for (int history = 0; history < 3; ++history) {
    const int end = end_of_match(played[history], 50 * SIZE, 2 * SIZE);
    for (int guess = 0; guess < 6; ++guess)
      guesses[6 * history + guess] = (played[guess / 3][end] + guess) % 3;
  }
  return merits[best] > 1 ? guesses[best] : arena_random_below(turn, 3);
}
#endif

#else
/* Long contexts, in a hash table of 48 KiB to 6 MiB. */
#define ORDERS 6
#define BITS (11 + SIZE)
static float table[1 << BITS][3];
static uint32_t places[ORDERS];
static uint64_t recent;

static int predict(arena_turn *turn, int mine, int theirs) {
  float votes[3] = {0};
  recent = recent << 4 | (uint64_t)(3 * mine + theirs + 1);
  for (int order = 0; order < ORDERS; ++order) {
    const uint64_t context = recent & ((UINT64_C(16) << 4 * order) - 1);
    count(table[places[order]], theirs, 0.9F);
    places[order] = (uint32_t)(context * UINT64_C(0x9E3779B97F4A7C15) >> (64 - BITS));
    for (int move = 0; move < 3; ++move)
      votes[move] += table[places[order]][move] * (float)(1 + order);
  }
  return likeliest(turn, votes);
}
#endif

static arena_move choose(void *self, arena_turn *turn) {
  (void)self;
  if (arena_moves_made(turn) == 0) return arena_random_below(turn, 3);
  return beat(predict(turn, arena_my_move(turn, 0), arena_their_move(turn, 0)));
}

ARENA_BOT(.games = "rps", .choose = choose)
