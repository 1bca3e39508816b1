/* What a game draws a position with. A picture is a list of figures, which is data: no code of a
 * game runs in a web page. Later figures cover earlier ones. x goes right and y goes down. */
#ifndef ARENA_PICTURE_H
#define ARENA_PICTURE_H

#include <arena/abi.h>

#define ARENA_MAX_FIGURES 10000
/* No coordinate or size is further than this from 0. */
#define ARENA_MAX_COORDINATE 100000

/* The kinds of figure, and what their fields mean. */
#define ARENA_RECTANGLE 1U /* x, y: top left corner; width, height; size: the corners' radius */
#define ARENA_CIRCLE 2U    /* x, y: centre; size: radius */
#define ARENA_LINE 3U      /* from x, y to x + width, y + height; size: thickness */
#define ARENA_TRIANGLE 4U  /* x, y: centre; it points to x + width, y + height */
#define ARENA_LABEL 5U     /* x, y: centre; size: height of the letters; text */
#define ARENA_NAME 6U      /* as a label: the name of the seat whose colour it has, cut to width */

/* A colour is 0xRRGGBB, or the colour that stands for a seat everywhere else too. */
#define ARENA_SEAT_COLOUR(seat) (0x1000000U + (uint32_t)(seat))

/* Frozen, because it is an element of an array. */
typedef struct arena_figure {
  uint32_t kind ARENA_ZERO;
  /* 0, or a number that no other figure of the picture has. A figure with such a number glides
   * from where it was in the frame before. A new line with one grows from its start. */
  uint32_t id ARENA_ZERO;
  int32_t x ARENA_ZERO;
  int32_t y ARENA_ZERO;
  int32_t width ARENA_ZERO;
  int32_t height ARENA_ZERO;
  int32_t size ARENA_ZERO;
  int32_t outline ARENA_ZERO; /* above 0: only the figure's edge is drawn, this thick */
  uint32_t colour ARENA_ZERO;
  int32_t transparency ARENA_ZERO; /* in per cent */
  char text[32] ARENA_ZERO;        /* UTF-8, ending in NUL */
} arena_figure;

#endif
