/* The random generator. Its output is part of the ABI: the same on every machine, for ever.
 * The algorithms are xoshiro256** (Blackman and Vigna, 2018) and, for a bounded number,
 * multiplication with rejection (Lemire, 2019). */
#ifndef ARENA_RANDOM_H
#define ARENA_RANDOM_H

#include <arena/abi.h>

/* Frozen. The words must not all be zero. */
typedef struct arena_random {
  uint64_t words[4];
} arena_random;

static inline uint64_t arena_rotate_left(uint64_t bits, int by) {
  return (bits << by) | (bits >> (64 - by));
}

/* The next 64 random bits. */
static inline uint64_t arena_random_next(arena_random *stream) {
  const uint64_t a = stream->words[0];
  const uint64_t b = stream->words[1];
  const uint64_t c = stream->words[2] ^ a;
  const uint64_t d = stream->words[3] ^ b;
  stream->words[0] = a ^ d;
  stream->words[1] = b ^ c;
  stream->words[2] = c ^ (b << 17);
  stream->words[3] = arena_rotate_left(d, 45);
  return arena_rotate_left(b * 5U, 7) * 9U;
}

/* A number from 0 to bound - 1, each as likely. A bound under 1 gives 0 and draws nothing. */
static inline int32_t arena_random_next_below(arena_random *stream, int32_t bound) {
  const uint32_t range = (uint32_t)bound;
  if (bound < 1) return 0;
  for (;;) {
    const uint64_t scaled = (arena_random_next(stream) >> 32) * range;
    const uint32_t fraction = (uint32_t)scaled;
    /* The first comparison nearly always spares the division. */
    if (fraction >= range || fraction >= (0U - range) % range) return (int32_t)(scaled >> 32);
  }
}

#endif
