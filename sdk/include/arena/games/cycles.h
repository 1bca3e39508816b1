/* The game `cycles`, as its bots see it. For C and C++.
 * In choose, turn->view is a cycles_position. In C++, that is turn.view<cycles_position>(). */
#ifndef ARENA_GAMES_CYCLES_H
#define ARENA_GAMES_CYCLES_H

#include <stdint.h>

enum { CYCLES_MAX_SIZE = 31, CYCLES_MAX_SEATS = 4 };
/* The moves. */
enum { CYCLES_UP, CYCLES_RIGHT, CYCLES_DOWN, CYCLES_LEFT };
/* What a square holds. The trail of a seat is CYCLES_TRAIL + seat, and includes its rider's square.
 */
enum { CYCLES_FREE, CYCLES_WALL, CYCLES_TRAIL };

typedef struct cycles_rider {
  int32_t row; /* from 0 at the top */
  int32_t column;
  int32_t heading;    /* its last move */
  int32_t crashed_in; /* the number of that turn, from 1; or 0 while it rides */
} cycles_rider;

typedef struct cycles_position {
  int32_t size; /* the rows, and the columns */
  int32_t seats;
  int32_t turn; /* how many have been played */
  int32_t map;  /* the random number from which the walls are made */
  int32_t map_digits_left;
  cycles_rider riders[CYCLES_MAX_SEATS];
  uint8_t squares[CYCLES_MAX_SIZE][CYCLES_MAX_SIZE + 1];    /* by row, then column */
  uint8_t entered_by[CYCLES_MAX_SIZE][CYCLES_MAX_SIZE + 1]; /* 1 + the move that led there, or 0 */
} cycles_position;

/* What a move adds to the row, and to the column. */
static inline int32_t cycles_down(int32_t move) {
  return move == CYCLES_DOWN ? 1 : move == CYCLES_UP ? -1 : 0;
}
static inline int32_t cycles_right(int32_t move) {
  return move == CYCLES_RIGHT ? 1 : move == CYCLES_LEFT ? -1 : 0;
}

/* 1 if that square is on the map and holds nothing, else 0. */
static inline int32_t cycles_is_free(const cycles_position *position, int32_t row, int32_t column) {
  return row >= 0 && row < position->size && column >= 0 && column < position->size &&
         position->squares[row][column] == CYCLES_FREE;
}

#endif
