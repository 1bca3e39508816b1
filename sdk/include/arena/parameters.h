/* A plugin declares its parameters. The host checks what the user typed against the declaration
 * and hands the plugin a value for every one of them. */
#ifndef ARENA_PARAMETERS_H
#define ARENA_PARAMETERS_H

#include <arena/abi.h>
#include <string.h>

#define ARENA_INTEGER 1U /* within 2^53 of zero, so that a double holds it exactly */
#define ARENA_REAL 2U
#define ARENA_BOOLEAN 3U /* 0 or 1 */
#define ARENA_TEXT 4U
#define ARENA_MOVE 5U   /* bots only; typed as a move's name or number */
#define ARENA_LIST 256U /* added to ARENA_INTEGER, ARENA_REAL or ARENA_MOVE; typed as 5-3-2 */

/* Frozen, because it is an element of an array. Texts are UTF-8 and live as long as the plugin. */
typedef struct arena_parameter {
  const char *name ARENA_ZERO;     /* letters, digits and _ */
  uint32_t type ARENA_ZERO;        /* one of the values above */
  const char *fallback ARENA_ZERO; /* the default, as a user would type it; "" is an empty list */
  const char *summary ARENA_ZERO;  /* for `arena list`; may be NULL */
  double minimum ARENA_ZERO;       /* of each number; both 0 means any */
  double maximum ARENA_ZERO;
} arena_parameter;

/* Frozen, because it is an element of an array. No pointer is NULL, but `numbers` may be when
 * `count` is 0. */
typedef struct arena_value {
  const char *name;
  const char *text;      /* the value in its standard spelling */
  const double *numbers; /* one, or a list's items; none for ARENA_TEXT */
  int32_t count;
} arena_value;

/* The values of all of a plugin's parameters, in the order of their declaration. */
typedef struct arena_settings {
  uint32_t size;
  int32_t count;
  const arena_value *values;
} arena_settings;

/* The value of that name, or NULL if there is no such parameter. */
static inline const arena_value *arena_find(const arena_settings *settings, const char *name) {
  int32_t index;
  for (index = 0; index < settings->count; ++index) {
    if (strcmp(settings->values[index].name, name) == 0) return &settings->values[index];
  }
  return NULL;
}

/* A real parameter, or 0 if there is no such number. */
static inline double arena_real(const arena_settings *settings, const char *name) {
  const arena_value *value = arena_find(settings, name);
  return value != NULL && value->count > 0 ? value->numbers[0] : 0.0;
}

/* An integer, boolean or move parameter, or 0 if there is no such number. */
static inline int64_t arena_integer(const arena_settings *settings, const char *name) {
  return (int64_t)arena_real(settings, name);
}

#endif
