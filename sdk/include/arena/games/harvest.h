/* The game `harvest`, as its bots see it. For C and C++.
 * turn->view is a harvest_view. In C++, that is turn.view<harvest_view>(). */
#ifndef ARENA_GAMES_HARVEST_H
#define ARENA_GAMES_HARVEST_H

#include <stdint.h>

enum {
  HARVEST_SIZE = 21, /* the rows, and the columns */
  HARVEST_MAX_SEATS = 4,
  HARVEST_MAX_PIECES = 48, /* of one seat */
  HARVEST_SIGHT = 4,       /* in steps, as all distances are */
  HARVEST_FULL_LOAD = 6,
  HARVEST_BASE_ZONE = 4 /* a new tower must be this near to your own base, and a new base must not
                           be this near to any */
};

/* The kinds of piece. */
enum { HARVEST_WORKER = 1, HARVEST_SOLDIER, HARVEST_TOWER, HARVEST_BASE };

/* The first order of a list is for the first piece of `mine`, and so on. Pieces past its end wait.
 */
typedef enum harvest_order {
  HARVEST_WAIT,
  HARVEST_UP, /* these four are for workers and soldiers */
  HARVEST_RIGHT,
  HARVEST_DOWN,
  HARVEST_LEFT,
  HARVEST_TRAIN_WORKER, /* these two are for bases */
  HARVEST_TRAIN_SOLDIER,
  HARVEST_BUILD_TOWER, /* these two are for workers */
  HARVEST_BUILD_BASE
} harvest_order;

typedef struct harvest_kind {
  int32_t cost;
  int32_t health;
  int32_t damage;
  int32_t range;
} harvest_kind;

static inline harvest_kind harvest_facts(int32_t kind) {
  static const harvest_kind kinds[] = {
      {10, 4, 0, 0}, {20, 10, 2, 1}, {20, 40, 5, 3}, {50, 40, 1, 2}};
  return kinds[kind - HARVEST_WORKER];
}

typedef struct harvest_square {
  int8_t row; /* from 0 at the top */
  int8_t column;
} harvest_square;

typedef struct harvest_piece {
  harvest_square at;
  int8_t kind;
  int8_t seat;
  int8_t id; /* below HARVEST_MAX_PIECES; no other living piece of that seat has it */
  int8_t health;
  int8_t load; /* the ore that a worker carries */
  int8_t unused;
} harvest_piece;

typedef struct harvest_view {
  int32_t seat; /* yours */
  int32_t seats;
  int32_t turn; /* how many have been played */
  int32_t turns;
  int32_t bank;
  int32_t scores[HARVEST_MAX_SEATS];
  int32_t my_count;
  int32_t enemy_count;
  harvest_square homes[HARVEST_MAX_SEATS]; /* where each seat's first base was put */
  harvest_piece mine[HARVEST_MAX_PIECES];
  harvest_piece enemies[(HARVEST_MAX_SEATS - 1) * HARVEST_MAX_PIECES]; /* those in sight */
  uint8_t ore[HARVEST_SIZE][HARVEST_SIZE]; /* by row, then column; as you last saw it */
  uint8_t is_in_sight[HARVEST_SIZE][HARVEST_SIZE];
  uint8_t is_in[HARVEST_MAX_SEATS]; /* 0 once a seat has lost its last base */
  uint8_t unused[2];
} harvest_view;

static inline int32_t harvest_distance(harvest_square one, harvest_square other) {
  const int32_t down = one.row - other.row;
  const int32_t right = one.column - other.column;
  return (down < 0 ? -down : down) + (right < 0 ? -right : right);
}

/* The order that takes a piece one step nearer, or HARVEST_WAIT if it is there. */
static inline harvest_order harvest_step(harvest_square from, harvest_square to) {
  const int32_t down = to.row - from.row;
  const int32_t right = to.column - from.column;
  if (down * down > right * right) return down < 0 ? HARVEST_UP : HARVEST_DOWN;
  return right == 0 ? HARVEST_WAIT : right < 0 ? HARVEST_LEFT : HARVEST_RIGHT;
}

/* The nearest square that had ore when you last saw it, or `from` if there is none. */
static inline harvest_square harvest_nearest_ore(const harvest_view *view, harvest_square from) {
  harvest_square best = from, next;
  int32_t best_distance = 2 * HARVEST_SIZE;
  for (next.row = 0; next.row < HARVEST_SIZE; ++next.row) {
    for (next.column = 0; next.column < HARVEST_SIZE; ++next.column) {
      if (view->ore[next.row][next.column] == 0 || harvest_distance(from, next) >= best_distance)
        continue;
      best = next;
      best_distance = harvest_distance(from, next);
    }
  }
  return best;
}

/* The square of your nearest base. A seat that is asked for orders always has one. */
static inline harvest_square harvest_nearest_base(const harvest_view *view, harvest_square from) {
  harvest_square best = from;
  int32_t best_distance = 2 * HARVEST_SIZE, index;
  for (index = 0; index < view->my_count; ++index) {
    const harvest_piece *piece = &view->mine[index];
    if (piece->kind != HARVEST_BASE || harvest_distance(from, piece->at) >= best_distance) continue;
    best = piece->at;
    best_distance = harvest_distance(from, piece->at);
  }
  return best;
}

#endif
