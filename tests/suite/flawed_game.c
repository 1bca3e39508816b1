/* A sound game, unless its parameter names a flaw. The seats take turns to add 1, 2, or a roll of 1
 * or 3, and who reaches 8 wins. */
#include <arena/game.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

typedef struct {
  char flaw[16];
  int total, mover, is_rolling, spare;
  const void *pointer;
} race;

#define HAS(name) (strcmp(((const race *)state)->flaw, name) == 0)
/* Most flaws show only in a position that takes some moves to reach. */
#define SHOWS(name) (((const race *)state)->total == 7 && HAS(name))

static const char *measure(const arena_settings *settings, arena_shape *shape) {
  const char *flaw = arena_find(settings, "flaw")->text;
  shape->seats = strcmp(flaw, "seats") == 0 ? 9 : 2;
  shape->state_size = strcmp(flaw, "small") == 0 ? offsetof(race, pointer) : sizeof(race);
  shape->view_size = sizeof(int);
  shape->max_turns = strcmp(flaw, "long") == 0 ? 15 : 16;
  if (strcmp(flaw, "endless") == 0) shape->max_turns = 1000000000;
  shape->move_count = 3;
  shape->chance_count = 2;
  shape->grid_rows = shape->grid_columns = 1;
  return strcmp(flaw, "objects") == 0 ? "that is too silly" : NULL;
}

static void start(void *state, const arena_settings *settings) {
  race *game = state;
  snprintf(game->flaw, sizeof game->flaw, "%s", arena_find(settings, "flaw")->text);
  game->pointer = HAS("own-address") ? state : HAS("constant") ? "a text" : NULL;
  if (HAS("clock")) game->spare = (int)(time(NULL) / 60);
}

static arena_seats to_act(const void *state) {
  const race *game = state;
  if (SHOWS("third-seat")) return ARENA_SEAT(2);
  if (game->total >= 8 && !HAS("endless")) return ARENA_GAME_OVER;
  return game->is_rolling ? ARENA_CHANCE : ARENA_SEAT(game->mover);
}

static int32_t legal_moves(const void *state, int32_t seat, arena_move *moves) {
  for (int move = 0; move < 3 + SHOWS("overrun"); ++move) moves[move] = move + SHOWS("too-high");
  if (SHOWS("unsorted")) moves[0] = 2;
  if (SHOWS("writes")) ((race *)state)->spare = seat + 1;
  return SHOWS("stuck") ? 0 : SHOWS("fewer") ? 2 : 3;
}

static void misbehave(race *state) {
  static int calls;
  static void *volatile block;
  if (SHOWS("null")) *(volatile int *)NULL = 1; /* the crash */
  if (SHOWS("exit")) exit(0);
  if (SHOWS("file")) fopen("no-such-file", "r");
  if (SHOWS("sleep")) pause();
  if (HAS("slow")) usleep(1000);
  while (SHOWS("hang")) ++calls;
  while (SHOWS("hunger")) *(char *)(block = malloc(1 << 20)) = 1;
  if (SHOWS("rand")) state->spare = rand();
  if (SHOWS("global")) ++calls;
  if (HAS("lazy") && calls == 0) calls = 1;
  if (HAS("leak")) state->spare = calloc(1, 500) != NULL;
  if (HAS("unset")) {
    volatile int unset[64];
    state->spare = unset[0];
  }
}

static arena_seats add(race *state, int amount, arena_move *moves) {
  misbehave(state);
  if (SHOWS("effect")) moves[0] = 3;
  if (SHOWS("underrun")) moves[-1] = 0;
  const int lies = SHOWS("lies");
  state->total += amount;
  state->mover = 1 - state->mover;
  state->is_rolling = 0;
  return lies ? ARENA_SEAT(0) : to_act(state);
}

static arena_seats apply(void *state, arena_move *moves) {
  race *game = state;
  if (moves[game->mover] < 2) return add(game, moves[game->mover] + 1, moves);
  game->is_rolling = 1;
  return to_act(state);
}

static void chance_weights(const void *state, uint64_t *weights) {
  weights[0] = weights[1] = SHOWS("weightless") ? 0 : SHOWS("heavy") ? UINT64_C(1) << 63 : 1;
}

static arena_seats apply_chance(void *state, int32_t outcome, arena_move *moves) {
  return add(state, 1 + 2 * outcome, moves);
}

static void scores(const void *state, arena_score *out) {
  const race *game = state;
  out[1 - game->mover] = game->total >= 8 ? 5 : SHOWS("uneven");
  out[game->mover] = game->total >= 8 ? -5 : 0;
}

static void forfeit(const void *state, arena_seats offenders, arena_score *out) {
  for (int seat = 0; seat < 2; ++seat) {
    out[seat] = (offenders & ARENA_SEAT(seat)) != 0 ? -5 + SHOWS("lenient") : 5;
    if (SHOWS("reversed") && out[seat] > 0) out[seat] = -6;
  }
}

static void view(const void *state, int32_t seat, void *out) {
  ((int *)out)[SHOWS("wide-view")] = SHOWS("random-view") ? rand() : seat;
}

static void move_name(const void *state, arena_move move, char *text, uint32_t capacity) {
  const char *names[] = {"one", HAS("twins") ? "ONE" : "two", HAS("dash") ? "re-roll" : "roll"};
  snprintf(text, capacity, "%s%s", names[move], SHOWS("renames") ? "!" : "");
}

static void describe(const void *state, char *text, uint32_t capacity) {
  if (SHOWS("sprintf")) {
    strcpy(text, "seven");
  } else if (SHOWS("strncpy")) {
    strncpy(text, "seven", capacity);
  } else {
    snprintf(text, capacity, SHOWS("latin") ? "caf\xE9" : SHOWS("escape") ? "\x1b[2J" : "café\n七");
  }
}

static void cell(const void *state, int32_t row, int32_t column, arena_cell *out) {
  out->seat = row + column + 2 * SHOWS("owner");
  if (SHOWS("full-cell")) memset(out->text, 'x', sizeof out->text);
}

#ifndef FLAW
#define FLAW "none"
#endif
#ifndef FLAGS
#define FLAGS ARENA_FIXED_MOVES
#endif
#ifndef SCORES
#define SCORES scores
#endif

static const arena_parameter parameters[] = {{"flaw", ARENA_TEXT, FLAW, NULL, 0, 0}};

ARENA_GAME(.name = "race", .ranking = ARENA_RANK_BY_MARGIN, .flags = FLAGS,
           .parameters = parameters, .parameter_count = 1, .measure = measure, .start = start,
           .to_act = to_act, .legal_moves = legal_moves, .apply = apply, .scores = SCORES,
           .forfeit = forfeit, .chance_weights = chance_weights, .apply_chance = apply_chance,
           .view = view, .move_name = move_name, .describe = describe, .cell = cell)
