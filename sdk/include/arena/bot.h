/* A bot is a shared library that picks moves. It exports arena_bot_entry, through ARENA_BOT.
 *
 * In each game the host calls, from one thread: create, then choose and observe as the game goes,
 * then finish and destroy. After a fault or arena_give_up it calls nothing more for that game.
 * `self` and `turn` are never NULL, belong to the host, and keep their addresses for the game. */
#ifndef ARENA_BOT_H
#define ARENA_BOT_H

#include <arena/game.h>
#include <arena/random.h>

#define ARENA_BOT_MAGIC 0x544F4241U /* "ABOT" */

/* Why a bot gives up. */
#define ARENA_FAILED 0U        /* verdict: crash */
#define ARENA_OUT_OF_MEMORY 1U /* verdict: memory */
#define ARENA_BAD_SETTINGS 2U  /* verdict: incompatible */

/* A bot's flags. The host refuses one that it does not know. */
/* In a game with ARENA_SECRETS, call `observe` also when no seat has moved but the view changed. */
#define ARENA_OBSERVES_VIEW 1U

/* The seat with the highest score wins. Several with that score draw. All others lose. */
#define ARENA_LOSS (-1)
#define ARENA_DRAW 0
#define ARENA_WIN 1

/* An extension of the host, with an empty table; see arena_is_logged. */
#define ARENA_LOG_EXTENSION "log/1"

/* The latest moves that took effect for one seat; read them with arena_seat_move. Frozen, because
 * it is an element of an array. */
typedef struct arena_history {
  const unsigned char *moves; /* a ring: move number n, from 0, is at (n & mask) * stride */
  int64_t count;              /* in the whole game so far */
  int64_t mask;
  int32_t stride;
  int32_t width; /* of a move: 1 for an unsigned char, or 4 for an arena_move */
} arena_history;

typedef struct arena_outcome {
  uint32_t size;
  int32_t result;            /* this bot's: ARENA_WIN, ARENA_DRAW or ARENA_LOSS */
  const arena_score *scores; /* one a seat */
} arena_outcome;

typedef struct arena_turn arena_turn;

/* The limits on the bot's CPU time, in microseconds. The functions below read it. */
typedef struct arena_clock {
  uint32_t size;
  int64_t move_time;
  int64_t first_move_time;
  int64_t game_time;
  int64_t(ARENA_CALL *time_left)(arena_turn *turn);
} arena_clock;

/* All that a seat may know. The functions below read it. What `legal`, `view` and the rings in
 * `history` point to is valid for one call; the rest, for the game. */
struct arena_turn {
  uint32_t size;
  int32_t seat; /* this bot's, from 0 */
  int32_t seats;
  int32_t legal_count;          /* only in choose */
  const arena_move *legal;      /* only in choose; ascending */
  const arena_history *history; /* one a seat */
  arena_random random;          /* this seat's own stream, seeded for this game */
  int64_t work_budget;          /* the positions or playouts that a house bot tries for a move */
  const char *game;             /* its name */
  const arena_settings *game_settings;
  const arena_settings *settings; /* this bot's own */
  const arena_shape *shape;
  /* NULL unless the game has ARENA_OPEN_INFORMATION. Has every field that this host knows. */
  const arena_game *rules;
  /* With `rules`, a copy of the state that the bot may change; otherwise what the game's `view`
   * wrote, or NULL. Only in choose and give_orders, and with ARENA_SECRETS in observe and finish.
   */
  void *view;
  uint64_t view_size;
  /* See arena_give_up. */
  void(ARENA_CALL *give_up)(arena_turn *turn, uint32_t why, const char *detail);
  /* The table of an optional ability of the host, by a name such as "example/1", or NULL. */
  const void *(ARENA_CALL *extension)(arena_turn *turn, const char *name);
  /* An older host lacks this field; see arena_clock_of. */
  const arena_clock *clock;
  /* Only in give_orders; see arena_random_orders. */
  int32_t(ARENA_CALL *random_orders)(const void *view, int32_t seat, arena_random *random,
                                     arena_move *orders, int32_t room);
};

typedef struct arena_bot {
  arena_prefix prefix ARENA_ZERO;

  /* The games that it plays, such as "rps" or "nim,connect4", or "*" for any. */
  const char *games ARENA_ZERO;

  /* The bytes at `self`: zeroed for each game, and aligned to 64. May be 0. */
  uint64_t state_size ARENA_ZERO;

  /* Picks this bot's next move, which must be legal. Called whenever its seat is to act.
   * NULL if the bot plays only games of orders. */
  arena_move(ARENA_CALL *choose)(void *self, arena_turn *turn) ARENA_ZERO;

  /* All that follows may be NULL or 0. */

  /* Called each time moves take effect, once they are in the history. `moves` has an entry for each
   * seat, ARENA_NO_MOVE for one that did not move or whose move is secret. It is valid for the
   * call. */
  void(ARENA_CALL *observe)(void *self, arena_turn *turn, const arena_move *moves) ARENA_ZERO;

  /* Called first in each game. */
  void(ARENA_CALL *create)(void *self, arena_turn *turn) ARENA_ZERO;

  /* Called when the game is over. `outcome` is valid for the call. */
  void(ARENA_CALL *finish)(void *self, arena_turn *turn, const arena_outcome *outcome) ARENA_ZERO;

  /* Called last in each game, to free what the bot allocated. */
  void(ARENA_CALL *destroy)(void *self, arena_turn *turn) ARENA_ZERO;

  /* One line for `arena list`. */
  const char *summary ARENA_ZERO;
  const arena_parameter *parameters ARENA_ZERO;
  int32_t parameter_count ARENA_ZERO;

  /* The table of an optional ability, by a name such as "example/1", or NULL. The table lives as
   * long as the plugin. Called at any time. */
  const void *(ARENA_CALL *extension)(const char *name)ARENA_ZERO;

  /* The bot plays games of 2 up to this many seats. 0 means 2. */
  int32_t max_seats ARENA_ZERO;
  uint32_t flags ARENA_ZERO;

  /* Takes the place of `choose` in a game with ARENA_ORDERS. Writes a legal list into `orders`,
   * which has room for shape->max_orders, and returns its length. */
  int32_t(ARENA_CALL *give_orders)(void *self, arena_turn *turn, arena_move *orders) ARENA_ZERO;
} arena_bot;

/* Exports a bot. C++ needs the fields in the order above:
 * ARENA_BOT(.games = "rps", .state_size = sizeof(memory), .choose = choose) */
#define ARENA_BOT(...) ARENA_DEFINE_ENTRY(arena_bot, ARENA_BOT_MAGIC, __VA_ARGS__)

/* The next seat: with two seats, the opponent's. */
static inline int32_t arena_their_seat(const arena_turn *turn) {
  return turn->seat + 1 < turn->seats ? turn->seat + 1 : 0;
}

/* How many of this bot's moves have taken effect, those of a random opening included. */
static inline int64_t arena_moves_made(const arena_turn *turn) {
  return turn->history[turn->seat].count;
}

/* A seat's move, `back` moves before its latest. ARENA_NO_MOVE if there was none, or if it is older
 * than the host keeps: that is, at least the latest 65,536. */
static inline arena_move arena_seat_move(const arena_turn *turn, int32_t seat, int64_t back) {
  const arena_history *history;
  const unsigned char *move;
  if (seat < 0 || seat >= turn->seats) return ARENA_NO_MOVE;
  history = &turn->history[seat];
  if (back < 0 || back >= history->count || back > history->mask) return ARENA_NO_MOVE;
  move = history->moves + ((history->count - 1 - back) & history->mask) * history->stride;
  return history->width == 1 ? *move : *(const arena_move *)(const void *)move;
}

static inline arena_move arena_my_move(const arena_turn *turn, int64_t back) {
  return arena_seat_move(turn, turn->seat, back);
}

static inline arena_move arena_their_move(const arena_turn *turn, int64_t back) {
  return arena_seat_move(turn, arena_their_seat(turn), back);
}

/* In choose: how many moves are legal. At least 1. */
static inline int32_t arena_legal_count(const arena_turn *turn) { return turn->legal_count; }

/* In choose: the legal moves in ascending order, from index 0. ARENA_NO_MOVE past the last. */
static inline arena_move arena_legal_move(const arena_turn *turn, int32_t index) {
  return index >= 0 && index < turn->legal_count ? turn->legal[index] : ARENA_NO_MOVE;
}

/* In choose: 1 if the move is legal, else 0. */
static inline int32_t arena_is_legal(const arena_turn *turn, arena_move move) {
  int32_t index;
  for (index = 0; index < turn->legal_count; ++index) {
    if (turn->legal[index] == move) return 1;
  }
  return 0;
}

/* In choose: a square of the board, with row 0 at the top. It is empty and nobody's if it is off
 * the board, or if the game shows none. */
static inline arena_cell arena_board_cell(const arena_turn *turn, int32_t row, int32_t column) {
  arena_cell cell = {sizeof(arena_cell), ARENA_NO_SEAT, 0, {0}};
  if (turn->rules != NULL && turn->view != NULL && row >= 0 && row < turn->shape->grid_rows &&
      column >= 0 && column < turn->shape->grid_columns) {
    turn->rules->cell(turn->view, row, column, &cell);
  }
  return cell;
}

/* A number from 0 to bound - 1, each as likely. A bound under 1 gives 0. */
static inline int32_t arena_random_below(arena_turn *turn, int32_t bound) {
  return arena_random_next_below(&turn->random, bound);
}

/* In give_orders: writes a random legal list, and returns its length. */
static inline int32_t arena_random_orders(arena_turn *turn, arena_move *orders) {
  return turn->random_orders(turn->view, turn->seat, &turn->random, orders,
                             turn->shape->max_orders);
}

/* NULL if the host is too old to have a clock. The four functions after this one then return 0. */
static inline const arena_clock *arena_clock_of(const arena_turn *turn) {
  return turn->size > offsetof(arena_turn, clock) ? turn->clock : NULL;
}

/* The microseconds of CPU time that are left for this move, within the game's limit too. Never
 * below 0. A little is kept back, so a bot that answers as soon as this reaches 0 is in time. It is
 * cheap enough to call at each position of a search. */
static inline int64_t arena_time_left(arena_turn *turn) {
  return arena_clock_of(turn) != NULL ? turn->clock->time_left(turn) : 0;
}

/* The limit for a move, in microseconds. It includes the calls of observe since the last move. */
static inline int64_t arena_move_time(const arena_turn *turn) {
  return arena_clock_of(turn) != NULL ? turn->clock->move_time : 0;
}

/* The limit for create and the first move together, in microseconds. */
static inline int64_t arena_first_move_time(const arena_turn *turn) {
  return arena_clock_of(turn) != NULL ? turn->clock->first_move_time : 0;
}

/* The limit for the whole game, in microseconds. */
static inline int64_t arena_game_time(const arena_turn *turn) {
  return arena_clock_of(turn) != NULL ? turn->clock->game_time : 0;
}

/* 1 if somebody reads what the bot prints, as with --log. Its moves must not depend on this. */
static inline int32_t arena_is_logged(arena_turn *turn) {
  return turn->extension(turn, ARENA_LOG_EXTENSION) != NULL;
}

/* Forfeits the game, with a reason for the author. `detail` is copied, and may be NULL. This may or
 * may not return; if it does, return from the bot's function with any value. */
static inline void arena_give_up(arena_turn *turn, uint32_t why, const char *detail) {
  turn->give_up(turn, why, detail);
}

#endif
