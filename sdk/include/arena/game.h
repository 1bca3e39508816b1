/* A game is a shared library that holds rules. It exports arena_game_entry, through ARENA_GAME.
 *
 * A position ("state") is a block of bytes that the caller owns, aligned to 16. It holds no
 * pointer, so a copy of the bytes is a copy of the position, and it depends on nothing but the
 * settings and the moves. The functions keep nothing outside it: several threads call them at once,
 * each on its own state. No pointer argument is NULL, and none outlives its call. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include <arena/parameters.h>
#include <arena/picture.h>
#include <arena/random.h>

#define ARENA_GAME_MAGIC 0x4D414741U /* "AGAM" */

#define ARENA_MAX_SEATS 8

/* Who acts next: a bit for each seat, or ARENA_CHANCE alone, or ARENA_GAME_OVER. */
typedef uint32_t arena_seats;
#define ARENA_SEAT(seat) (1U << (seat))
#define ARENA_CHANCE 0x80000000U
#define ARENA_GAME_OVER 0U
/* Who may know something: a bit for each seat, and one for spectators. */
#define ARENA_SPECTATORS 0x100U
#define ARENA_EVERYONE 0x1FFU

/* The seat with the highest score wins a game. A contest is ranked by: */
#define ARENA_RANK_BY_WINS 0U   /* opponents beaten, with a draw as half a win */
#define ARENA_RANK_BY_MARGIN 1U /* the sum of scores, where one seat's gain is another's loss */
#define ARENA_RANK_BY_PAYOFF 2U /* the sum of scores, where all seats can do well */

/* A game's flags. The host refuses one that it does not know. */
/* Every seat may see the whole state. Bots get a copy of it, and of these rules. */
#define ARENA_OPEN_INFORMATION 1U
/* All seats' moves take effect together, as a round, won by the seat whose score rises most. */
#define ARENA_ROUNDS 2U
/* A seat has the same legal moves at each of its turns. */
#define ARENA_FIXED_MOVES 4U
/* `view` works for any seat in any position, and bots also get it in observe and finish. Chance is
 * secret, except as `chance_seen_by` and `revealed_to` say. */
#define ARENA_SECRETS 8U
/* A seat's moves are shown to that seat alone. */
#define ARENA_PRIVATE_MOVES 16U
/* Anybody may know the scores so far. That is assumed with open information, and with rounds. */
#define ARENA_PUBLIC_SCORES 32U
/* A seat does not pick a move from a list, but gives a list of orders. Where moves are shown, as in
 * a bot's history, each such list counts as move 0. */
#define ARENA_ORDERS 64U

/* What follows from a game's settings. The caller zeroes it and sets `size`. */
typedef struct arena_shape {
  uint32_t size;
  int32_t seats; /* 2 to ARENA_MAX_SEATS */
  uint64_t state_size;
  uint64_t view_size;   /* what `view` writes; 0 without `view` */
  int64_t max_turns;    /* the most turns in one game, those of chance included */
  int32_t move_count;   /* every move, or every order, is below this */
  int32_t chance_count; /* every outcome of chance is below this; 0 without chance */
  int32_t grid_rows;    /* 0 without `cell` */
  int32_t grid_columns;
  /* Release 0.1.0 lacks these four, and the flags from ARENA_SECRETS on. If `size` shows that they
   * are missing, a game that needs them must return an objection from `measure`. */
  int32_t max_orders;    /* the numbers in one list; 0 without ARENA_ORDERS */
  int32_t order_size;    /* the numbers that make one order; 0 means 1 */
  int32_t picture_width; /* 0 without `draw` */
  int32_t picture_height;
} arena_shape;

/* One seat's list of orders. Frozen, because it is an element of an array. */
typedef struct arena_orders {
  const arena_move *items; /* each from 0 to below move_count */
  int32_t count;           /* from 0 to max_orders, and a multiple of order_size */
} arena_orders;

/* One square of a position drawn as a grid. The caller zeroes it, and sets `size` and `seat`. */
typedef struct arena_cell {
  uint32_t size;
  int32_t seat;  /* whose it is, or ARENA_NO_SEAT */
  int64_t value; /* a number that the square holds, such as the coins in a pile */
  char text[32]; /* what to write in it: UTF-8, ending in NUL */
} arena_cell;

/* An extension of a game, for a person who plays it. Any function may be NULL. All write UTF-8
 * as snprintf would, and are called at any time after `start`. */
#define ARENA_PERSON_EXTENSION "person/1"
typedef struct arena_person {
  uint32_t size ARENA_ZERO;
  /* Other ways to type a move than its name, with commas between; the same in every position. */
  void(ARENA_CALL *spellings)(const void *state, arena_move move, char *text, uint32_t capacity)
      ARENA_ZERO;
  /* The position as that seat may know it. Without ARENA_OPEN_INFORMATION, a person is shown this
   * alone until the game is over, because `describe` and `cell` may give away its secrets. */
  void(ARENA_CALL *describe_for)(const void *state, int32_t seat, char *text, uint32_t capacity)
      ARENA_ZERO;
  /* The position as a spectator may know it, for public replays of a game that draws no picture. */
  void(ARENA_CALL *describe_for_spectators)(const void *state, char *text, uint32_t capacity)
      ARENA_ZERO;
} arena_person;

typedef struct arena_game {
  arena_prefix prefix ARENA_ZERO;

  /* What bots write in `.games`: letters, digits, - and _. */
  const char *name ARENA_ZERO;
  /* One line for `arena list`. May be NULL. */
  const char *summary ARENA_ZERO;
  /* Raise it whenever the same moves could give another result. */
  uint32_t rules_version ARENA_ZERO;
  uint32_t ranking ARENA_ZERO;
  uint32_t flags ARENA_ZERO;
  const arena_parameter *parameters ARENA_ZERO; /* may be NULL if the count is 0 */
  int32_t parameter_count ARENA_ZERO;

  /* Fills in `shape` and returns NULL, or returns why these settings make no game, as a text that
   * lives as long as the plugin. Called before anything else. */
  const char *(ARENA_CALL *measure)(const arena_settings *settings, arena_shape *shape)ARENA_ZERO;

  /* Writes the first position into `state_size` zeroed bytes. Called once a game. */
  void(ARENA_CALL *start)(void *state, const arena_settings *settings) ARENA_ZERO;

  /* Who acts in this position. Called at any time after `start`. */
  arena_seats(ARENA_CALL *to_act)(const void *state) ARENA_ZERO;

  /* Writes the seat's legal moves in ascending order, and returns how many: at least 1. `moves` has
   * room for `move_count`. Called only for a seat that is to act. With ARENA_ORDERS, this and
   * `apply` are NULL. */
  int32_t(ARENA_CALL *legal_moves)(const void *state, int32_t seat, arena_move *moves) ARENA_ZERO;

  /* Plays one turn, and returns what `to_act` now would. `moves` has an entry for each seat: a
   * legal move for those to act, ARENA_NO_MOVE for the rest. What it holds on return is shown to
   * the bots as the moves that took effect. Most games leave it alone; ARENA_NO_MOVE hides a move.
   */
  arena_seats(ARENA_CALL *apply)(void *state, arena_move *moves) ARENA_ZERO;

  /* Writes each seat's score so far. Called at any time after `start`. */
  void(ARENA_CALL *scores)(const void *state, arena_score *scores) ARENA_ZERO;

  /* Writes each seat's score for a game that `offenders` lose by a fault, in any position, even a
   * final one. Give them the worst score possible, and the others no more than they have earned or
   * could be sure of, so that crashing is no gift to a friend. If two seats or more are left, they
   * play to the end, and only the offenders get these scores. */
  void(ARENA_CALL *forfeit)(const void *state, arena_seats offenders, arena_score *scores)
      ARENA_ZERO;

  /* All that follows may be NULL. */

  /* Writes a weight for each outcome into `chance_count` zeroed entries. Their sum is from 1 to
   * 2^63. Called when chance is to act; the referee draws the outcome. */
  void(ARENA_CALL *chance_weights)(const void *state, uint64_t *weights) ARENA_ZERO;

  /* As `apply`, for an outcome whose weight is above 0. `moves` is all ARENA_NO_MOVE; write into it
   * any seat's move that takes effect now. Bots are not shown the outcome itself. */
  arena_seats(ARENA_CALL *apply_chance)(void *state, int32_t outcome, arena_move *moves) ARENA_ZERO;

  /* Writes what a seat may know into `view_size` zeroed bytes, for its bot. It is for a game
   * without ARENA_OPEN_INFORMATION. Without ARENA_SECRETS, it is called only when that seat is to
   * act. */
  void(ARENA_CALL *view)(const void *state, int32_t seat, void *view) ARENA_ZERO;

  /* Writes a move's name, as snprintf would: UTF-8, no `-`, the same in every position. Without it,
   * moves are named by their numbers. Called at any time after `start`. */
  void(ARENA_CALL *move_name)(const void *state, arena_move move, char *text, uint32_t capacity)
      ARENA_ZERO;

  /* Writes the position for a person to read, as snprintf would. Called at any time after `start`.
   */
  void(ARENA_CALL *describe)(const void *state, char *text, uint32_t capacity) ARENA_ZERO;

  /* Fills in one square of the grid; row 0 is at the top. Called at any time after `start`. */
  void(ARENA_CALL *cell)(const void *state, int32_t row, int32_t column, arena_cell *cell)
      ARENA_ZERO;

  /* The table of an optional ability, by a name such as "example/1", or NULL. The table lives as
   * long as the plugin. Called at any time. */
  const void *(ARENA_CALL *extension)(const char *name)ARENA_ZERO;

  /* Takes a seat that has forfeited out of the game for good, and returns what `to_act` now would.
   * Called just after a turn of the seats, while the game goes on and two other seats are left.
   * Until then, and throughout if this is NULL, the host plays for that seat: its lowest legal
   * move, or no orders, or else random orders. */
  arena_seats(ARENA_CALL *remove_seat)(void *state, int32_t seat) ARENA_ZERO;

  /* Which deal, such as a hand of cards, the next outcome of chance belongs to. It starts at 0 and
   * never falls. Each deal has random numbers of its own, so what happens in one deal never shifts
   * the next. Called when chance is to act. */
  int64_t(ARENA_CALL *deal_number)(const void *state) ARENA_ZERO;

  /* These two tell `arena check` what is secret, so that it can find a leak. NULL means nobody. */
  /* Who is shown the next outcome of chance. Called when chance is to act. */
  arena_seats(ARENA_CALL *chance_seen_by)(const void *state) ARENA_ZERO;
  /* Who learns earlier secrets in this position, as all do at a showdown. */
  arena_seats(ARENA_CALL *revealed_to)(const void *state) ARENA_ZERO;

  /* A game with ARENA_ORDERS needs the next three. Two of them get only what a bot gets: the seat's
   * view, or the open state. So a bot can know what is legal, and can be debugged from its record.
   */
  /* Writes why the orders are illegal, as snprintf would, or leaves `text` empty. They come from a
   * bot, and are only known to be within the limits of the shape. The seat is to act. */
  void(ARENA_CALL *check_orders)(const void *view, int32_t seat, const arena_orders *orders,
                                 char *text, uint32_t capacity) ARENA_ZERO;
  /* As `apply`. `orders` has a legal list for each seat to act, and an empty one for the rest. */
  arena_seats(ARENA_CALL *apply_orders)(void *state, const arena_orders *orders) ARENA_ZERO;
  /* Writes a random legal list into `room`, which is max_orders, and returns its length. */
  int32_t(ARENA_CALL *random_orders)(const void *view, int32_t seat, arena_random *random,
                                     arena_move *orders, int32_t room) ARENA_ZERO;

  /* Writes the figures of a picture into zeroed room for ARENA_MAX_FIGURES, and returns how many.
   * It may show only what `viewers` may know: one seat, ARENA_SPECTATORS or ARENA_EVERYONE. Called
   * at any time after `start`. */
  int32_t(ARENA_CALL *draw)(const void *state, arena_seats viewers, arena_figure *figures)
      ARENA_ZERO;
  /* 1 if a replay should show this position. If this is NULL, a replay shows one position for each
   * turn in which moves take effect. */
  int32_t(ARENA_CALL *is_frame)(const void *state) ARENA_ZERO;
} arena_game;

/* Exports a game. Give the fields in the order above: ARENA_GAME(.name = "coin", ...) */
#define ARENA_GAME(...) ARENA_DEFINE_ENTRY(arena_game, ARENA_GAME_MAGIC, __VA_ARGS__)

#endif
