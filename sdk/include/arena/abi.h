/* What bots and games have in common: the version, the prefix and the basic types.
 * docs/reference/sdk.md gives the rules by which these headers may change. */
#ifndef ARENA_ABI_H
#define ARENA_ABI_H

#include <stddef.h>
#include <stdint.h>

#define ARENA_ABI_MAJOR 1U

#if defined(_WIN32)
#define ARENA_EXPORT __declspec(dllexport)
#define ARENA_CALL __cdecl
#else
#define ARENA_EXPORT __attribute__((visibility("default")))
#define ARENA_CALL
#endif

#ifdef __cplusplus
#define ARENA_EXTERN_C extern "C"
/* Lets a C++ designated initialiser leave a field out with no warning, as C does. */
#define ARENA_ZERO = {}
#else
#define ARENA_EXTERN_C
#define ARENA_ZERO
#endif

/* Moves are numbered from 0. */
typedef int32_t arena_move;
typedef int64_t arena_score;

#define ARENA_NO_MOVE (-1)
#define ARENA_NO_SEAT (-1)

/* The start of every plugin's table, the same in every major version. */
typedef struct arena_prefix {
  uint32_t magic ARENA_ZERO;    /* ARENA_BOT_MAGIC or ARENA_GAME_MAGIC */
  uint32_t major ARENA_ZERO;    /* ARENA_ABI_MAJOR as the plugin was compiled */
  uint32_t size ARENA_ZERO;     /* of the whole table; fields past it read as zero */
  uint32_t reserved ARENA_ZERO; /* 0 */
} arena_prefix;

/* Defines a plugin's one exported function. Use ARENA_BOT or ARENA_GAME instead. */
#define ARENA_DEFINE_ENTRY(type, magic, ...)                                               \
  ARENA_EXTERN_C ARENA_EXPORT const type *ARENA_CALL type##_entry(void);                   \
  ARENA_EXTERN_C ARENA_EXPORT const type *ARENA_CALL type##_entry(void) {                  \
    static const type arena_table = {.prefix = {magic, ARENA_ABI_MAJOR, sizeof(type), 0U}, \
                                     __VA_ARGS__};                                         \
    return &arena_table;                                                                   \
  }

#endif
