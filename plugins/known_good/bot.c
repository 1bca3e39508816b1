/* The arena builds and plays this bot before it judges one in C. If that fails, the machine is at
 * fault. So it uses what ordinary bots use of the compiler and the C library. */
#include <arena/bot.h>
#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static int compare(const void *left, const void *right) {
  return *(const int *)left - *(const int *)right;
}

static arena_move choose(void *self, arena_turn *turn) {
  enum { count = 1000 };
  int *numbers = malloc(sizeof *numbers << 18);
  char text[64];
  const time_t now = time(NULL);
  (void)self;
  for (int index = 0; index < count; ++index) numbers[index] = rand() % count;
  qsort(numbers, count, sizeof *numbers, compare);
  assert(numbers[0] <= numbers[count - 1]);
  free(numbers);
  snprintf(text, sizeof text, "%.2f", pow(2, turn->seat + 0.5));
  assert(strcmp(text, turn->seat == 0 ? "1.41" : "2.83") == 0);
  assert(getentropy(text, sizeof text) == 0 && clock() >= 0 && localtime(&now) != NULL);
  printf("seat %d\n", turn->seat);
  return arena_legal_move(turn, arena_random_below(turn, arena_legal_count(turn)));
}

ARENA_BOT(.games = "*", .choose = choose)
